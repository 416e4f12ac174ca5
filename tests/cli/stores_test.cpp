// Stored runs that are killed, run out of room, or are shared among MPI ranks.
#include "tests/support/stores.hpp"

#include <chrono>
#include <csignal>
#include <filesystem>
#include <string>
#include <thread>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "cpu/common/strings.hpp"
#include "kernels/random.hpp"
#include "tests/support/brainvita_boards.hpp"
#include "tests/support/ranks.hpp"

namespace puzzlebench::test {
namespace {

Arguments enumerate_known(const std::string& name) {
  return {"brainvita", "enumerate", source_path("datasets/brainvita/" + name + ".txt")};
}

/// Kills and resumes `command` until it ends, over and over.
void expect_table_despite_kills(const Arguments& command, const std::string& table,
                                bool keeps_levels = true) {
  const Sandbox box;
  Random random(8);
  int kills = 0;
  while (kills < 40) {
    std::filesystem::remove_all(box.path("s"));
    Finished run;
    // The wait grows, so that a slow machine finishes too.
    for (std::uint64_t most_us = 10'000; run.code != 0; most_us += most_us / 8) {
      const Finished status = box.run({"brainvita", "status", "s"});
      Stamps finished;
      for (const std::string_view line : split(status.out, '\n')) {
        if (!keeps_levels || line.find(",done,") == std::string::npos) continue;
        const std::string blanks(line.substr(0, line.find(',')));
        finished.merge(
            stamps_in(box.path((blanks.size() == 1 ? "s/0" : "s/") + blanks), "reached-00000.zst"));
      }
      const pid_t process = box.start(command + Arguments{"--store", "s"});
      std::this_thread::sleep_for(std::chrono::microseconds(random.below(most_us)));
      kill(process, SIGKILL);
      run = box.wait(process);
      ASSERT_TRUE(run.code == 0 || run.signal == SIGKILL) << run.err;
      kills += run.code == 0 ? 0 : 1;
      for (const auto& [path, stamp] : finished)
        EXPECT_EQ(last_write_time(path), stamp.first) << path;
    }
    ASSERT_EQ(run.out, table);
    EXPECT_EQ(stamps_in(box.path("s")).size(), stamps_in(box.path("s"), ".zst").size() + 2);
  }
}

TEST(StoredRun, IsExactAfterKillsAtSeededMomentsAndKeepsWhatWasFinished) {
  expect_table_despite_kills(enumerate_known("rect4x6") + Arguments{"--algorithm", "frontier"},
                             brainvita::known_file("rect4x6.csv"));
}

TEST(StoredRun, ADenseOneIsExactAfterKillsAtSeededMoments) {
  expect_table_despite_kills({"brainvita", "enumerate", "--board", "english"},
                             brainvita::known_file("english.csv"), /*keeps_levels=*/false);
}

TEST(StoredRun, IsExactAfterKillsWhileALevelTakesSeveralPasses) {
  expect_table_despite_kills({"brainvita", "enumerate", "--board", "english", "--max-blanks", "13",
                              "--memory-limit", "2M"},
                             first_levels(brainvita::known_file("english.csv"), 13));
}

TEST(StoredRun, StopsOnAFullDiskAndGoesOnWhenThereIsRoom) {
  const std::string mount = "mkdir -p disk && mount -t tmpfs -o size=4k tmpfs disk";
  SKIP_UNLESS(can_unshare("m", mount), "a mount namespace");
  const Sandbox box(find_program("unshare"));
  box.write_script("grow", R"(for size in $(seq 8 12 2000); do
  "$@" && exit
  echo "exit $?" >&2
  mount -o remount,size=${size}k disk
done)");
  for (const char* algorithm : {"frontier", "dense"}) {
    const Finished run = box.run(unshared("m", mount) + Arguments{"./grow", built("puzzlebench")} +
                                 enumerate_known("rect4x6") +
                                 Arguments{"--store", "disk/s", "--algorithm", algorithm});
    EXPECT_EQ(run.out, brainvita::known_file("rect4x6.csv"));
    EXPECT_THAT(run.err, testing::HasSubstr("No space left"));
    EXPECT_THAT(run.err, testing::HasSubstr("disk is full"));
    EXPECT_THAT(run.err, testing::Not(testing::ContainsRegex("exit [^1]|damaged")));
  }
}

TEST(StoredRun, SpillsUnderAMemoryLimitThatStopsARunWithNoStore) {
  const Sandbox box;
  const Arguments command{"brainvita",   "enumerate", "--max-blanks",   "14",
                          "--algorithm", "frontier",  "--memory-limit", "4M"};
  EXPECT_EQ(box.run(command).code, 3);
  EXPECT_EQ(box.run(command + Arguments{"--store", "s"}).out,
            first_levels(brainvita::known_file("english.csv"), 14));
  EXPECT_EQ(box.run(command + Arguments{"--store", "many", "--threads", "64"}).out,
            first_levels(brainvita::known_file("english.csv"), 14));
  const std::string status = box.run({"brainvita", "status", "s"}).out;
  EXPECT_THAT(status, testing::StartsWith(
                          "blanks,status,total,unique,similar,doing,pending\n1,done,1,1,0,0,0\n"));
  EXPECT_THAT(status, testing::ContainsRegex("\n14,pending,[0-9]+,1022224,[0-9]+,0,1022224\n$"));
}

TEST(StoredRun, AnswersCountSolutionsAndHintWithoutItsBoardBeingNamedAgain) {
  const Sandbox box;
  const std::string board = source_path("datasets/brainvita/arrow.txt");
  ASSERT_EQ(box.run({"brainvita", "enumerate", board, "--store", "s", "--finish", "3,3"}).code, 0);
  for (const Arguments& command :
       {Arguments{"brainvita", "hint"}, {"brainvita", "solutions", "--from", "99"}}) {
    const Finished run = box.run(command + Arguments{"--store", "s"});
    EXPECT_NE(run.out, "");
    EXPECT_EQ(run.out, box.run(command + Arguments{board, "--finish", "3,3"}).out);
  }
  EXPECT_THAT(box.run({"brainvita", "count", "--store", "s"}).out,
              testing::HasSubstr(R"("games":"835043470")"));
  EXPECT_EQ(box.run({"brainvita", "status", "nowhere"}).code, 2);
}

TEST(StoredRun, SaysWhatItWillTakeAndResumesFromTheFolderAlone) {
  const Sandbox box;
  const Finished first = box.run({"brainvita", "enumerate", "--board", "english", "--finish", "3,3",
                                  "--max-blanks", "16", "--store", "s"});
  EXPECT_THAT(first.err, testing::ContainsRegex("the dense sweep will take roughly .* of disk"));
  EXPECT_THAT(box.run({"brainvita", "status", "s"}).err,
              testing::ContainsRegex("is [34][0-9]% done"));
  EXPECT_EQ(box.run({"brainvita", "enumerate", "--board", "english", "--store", "s"}).code, 2);
  const Arguments again{"brainvita", "enumerate", "--store", "s"};
  EXPECT_EQ(box.run(again).out, brainvita::known_file("english-centre.csv"));
  EXPECT_EQ(box.run(again).err, "");
}

TEST(StoredRun, TakesAHoleOrFinishToBeOnTheStoresBoard) {
  const Sandbox box;
  const Arguments stored{"brainvita", "enumerate", "--store", "s"};
  const std::string table = box.run(stored + Arguments{"--board", "triangle15"}).out;
  EXPECT_EQ(table, brainvita::known_file("tri15.csv"));
  EXPECT_EQ(box.run(stored + Arguments{"--finish", "any"}).out, table);
  EXPECT_EQ(box.run(stored + Arguments{"--hole", "0,0"}).out, table);
  EXPECT_THAT(box.run(stored + Arguments{"--finish", "0,0"}).err,
              testing::HasSubstr("another board, start or finish"));
}

TEST(StoredRun, ForeseesOnlyTheLevelsAskedForAndNamesAFasterAlgorithm) {
  const Sandbox box;
  const Arguments english{"brainvita", "enumerate", "--board", "english", "--max-blanks"};
  EXPECT_THAT(box.run(english + Arguments{"3", "--algorithm", "dense", "--store", "d"}).err,
              testing::HasSubstr("KiB of disk\n"));
  const Arguments triangle{"brainvita", "enumerate", "--board", "triangle21", "--store", "f"};
  EXPECT_THAT(box.run(triangle + Arguments{"--max-blanks", "3"}).err,
              testing::ContainsRegex("the frontier .* KiB of disk\n"));
  EXPECT_THAT(box.run(triangle + Arguments{"--max-blanks", "20"}).err,
              testing::HasSubstr("the dense sweep is faster"));
}

class Ranks : public UnderMpi {
 protected:
  Arguments english{"brainvita", "enumerate", "--board", "english",     "--max-blanks",
                    "13",        "--threads", "1",       "--algorithm", "frontier"};
  std::string table = first_levels(brainvita::known_file("english.csv"), 13);
};

TEST_F(Ranks, OneTwoThreeAndFiveGiveTheSameTable) {
  for (const int ranks : {1, 2, 3, 5}) {
    EXPECT_EQ(box.run(on(ranks, english)).out, table) << ranks;
    EXPECT_EQ(box.run(on(ranks, enumerate_known("rect4x6"))).out,
              brainvita::known_file("rect4x6.csv"))
        << ranks;
  }
}

TEST_F(Ranks, ShareTheDenseSweepWithAStoreOrWithoutAndTakeUpEachOthersWork) {
  const Arguments dense{"brainvita", "enumerate", "--board",     "english",
                        "--threads", "1",         "--algorithm", "dense"};
  const std::string whole = brainvita::known_file("english.csv");
  EXPECT_EQ(box.run(on(3, dense)).out, whole);
  EXPECT_EQ(box.run(on(3, dense + Arguments{"--store", "s", "--max-blanks", "13"})).out, table);
  EXPECT_EQ(box.run(on(2, {"brainvita", "enumerate", "--store", "s"})).out, whole);
}

TEST_F(Ranks, EachCanUseTheDevicePipeline) {
  EXPECT_EQ(box.run(on(2, english + Arguments{"--backend", "thrust"})).out, table);
}

TEST_F(Ranks, AnotherNumberTakesUpTheRunOfOneThatWasKilled) {
  box.write_script("rank", R"(echo $$ >pid$OMPI_COMM_WORLD_RANK; exec "$@")");
  const Arguments stored = english + Arguments{"--store", "s", "--memory-limit", "2M"};
  const pid_t process = box.start(on(3, stored, {"./rank"}));
  ASSERT_TRUE(eventually([&] { return exists(box.path("s/11")); }));
  kill(std::stoi(box.read("pid1")), SIGKILL);
  const Finished killed = box.wait(process);
  EXPECT_NE(killed.code, 0);
  EXPECT_EQ(killed.out, "");
  ASSERT_TRUE(eventually([&] { return !is_running(std::stoi(box.read("pid0"))); }));

  const Stamps kept = stamps_in(box.path("s/10"));
  EXPECT_EQ(box.run(on(2, stored)).out, table);
  EXPECT_TRUE(stamps_in(box.path("s/10")) == kept);
  const Stamps whole = stamps_in(box.path("s"), ".zst");
  EXPECT_EQ(Sandbox().run(english + Arguments{"--store", box.path("s")}).out, table);
  EXPECT_THAT(shards_written(box.path("s"), whole), testing::IsEmpty());
}

TEST_F(Ranks, BadInputIsReportedOnceAndEndsThemAll) {
  const Finished run = box.run(on(3, {"brainvita", "enumerate", "--board", "nonesuch"}));
  EXPECT_EQ(run.code, 2);
  EXPECT_THAT(run.err, testing::HasSubstr("nonesuch"));
  EXPECT_EQ(run.err.find("nonesuch"), run.err.rfind("nonesuch"));
}

}  // namespace
}  // namespace puzzlebench::test
