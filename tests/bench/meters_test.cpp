// The meters, on a fake sysfs tree, a fake NVML and the kernel's software clock.
#include "bench/meters/meters.hpp"

#include <cmath>
#include <ctime>
#include <memory>
#include <thread>

#include <dlfcn.h>
#include <gmock/gmock.h>
#include <linux/perf_event.h>

#include "tests/support/sandbox.hpp"

namespace puzzlebench::bench {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

void write_zone(const test::Sandbox& sysfs, const std::string& zone, const std::string& name,
                int microjoules) {
  const std::string folder = "class/powercap/" + zone;
  sysfs.write(folder + "/name", name + '\n');
  sysfs.write(folder + "/max_energy_range_uj", "10000000\n");
  sysfs.write(folder + "/energy_uj", std::to_string(microjoules) + '\n');
}

TEST(Rapl, AddsThePackagesAndTheirMemoryOnceEachAcrossAWrapAround) {
  const test::Sandbox sysfs;
  const auto write_all_zones = [&](int microjoules) {
    write_zone(sysfs, "intel-rapl:0", "package-0", microjoules);
    write_zone(sysfs, "intel-rapl:0:0", "core", microjoules);
    write_zone(sysfs, "intel-rapl:0:1", "dram", microjoules);
    write_zone(sysfs, "intel-rapl:1", "package-1", microjoules);
    write_zone(sysfs, "intel-rapl:2", "psys", microjoules);
    write_zone(sysfs, "intel-rapl-mmio:0", "package-0", microjoules);
  };
  write_all_zones(8'000'000);
  Rapl rapl(sysfs.path(""));
  write_all_zones(9'000'000);
  EXPECT_DOUBLE_EQ(rapl.joules(), 3);
  write_all_zones(1'000'000);
  EXPECT_DOUBLE_EQ(rapl.joules(), 9);
}

TEST(Rapl, SaysWhetherItIsAbsentOrForbidden) {
  const test::Sandbox sysfs;
  const auto open = [&] { const Rapl rapl(sysfs.path("")); };
  EXPECT_THAT(open, ThrowsMessage<MeterError>(HasSubstr("offers no RAPL")));
  write_zone(sysfs, "intel-rapl:0", "package-0", 1);
  std::filesystem::remove(sysfs.path("class/powercap/intel-rapl:0/energy_uj"));
  EXPECT_THAT(open, ThrowsMessage<MeterError>(HasSubstr("only root")));
}

void write_caches(const test::Sandbox& sysfs, int core, const std::string& sharers) {
  const std::string folder = "devices/system/cpu/cpu" + std::to_string(core) + "/cache/index";
  sysfs.write(folder + "0/level", "1\n");
  sysfs.write(folder + "0/size", "48K\n");
  sysfs.write(folder + "0/shared_cpu_list", std::to_string(core) + '\n');
  sysfs.write(folder + "3/level", "3\n");
  sysfs.write(folder + "3/size", "1024K\n");
  sysfs.write(folder + "3/shared_cpu_list", sharers + '\n');
}

TEST(Processor, ASharedCacheCountsOnce) {
  const test::Sandbox sysfs;
  EXPECT_EQ(last_level_cache_bytes(sysfs.path("")), std::nullopt);
  for (int core = 0; core < 4; ++core) write_caches(sysfs, core, core < 2 ? "0-1" : "2-3");
  EXPECT_EQ(last_level_cache_bytes(sysfs.path("")), 2U << 20U);
}

/// Races a contender that runs `script` and then answers, on a machine whose sysfs is the sandbox.
std::vector<test::CsvRow> run_on_fake_sysfs(test::Sandbox& box, const std::string& script) {
  box.set("PUZZLEBENCH_SYSFS=" + box.path("").string());
  box.write("list.txt", "1 9\n");
  box.write_script("it", script + "\necho 1");
  box.write("s.toml", R"(
case = [{ name = 'c', game = 'twice-largest', workload = 'solve', input = 'list.txt' }]
contender = [{ name = 'it', games = ['twice-largest'], command = ['./it'] }])");
  return test::parse_csv(
      box.run({"run", "s.toml", "--backend", "it", "--budget", "0.01", "--format", "csv"}).out);
}

TEST(Meters, ARowGetsTheEnergyOfOneCallAndItsThrottling) {
  test::Sandbox box;
  write_zone(box, "intel-rapl:0", "package-0", 0);
  const std::string throttles = "devices/system/cpu/cpu0/thermal_throttle/core_throttle_count";
  box.write(throttles, "0\n");
  const std::string use_energy =
      "f=class/powercap/intel-rapl:0/energy_uj; n=$(cat $f); "
      "echo $(((n + 2500) % 10000000)) >$f";
  EXPECT_THAT(run_on_fake_sysfs(box, use_energy).at(0),
              testing::IsSupersetOf(test::CsvRow{{"energy_j", "0.0025"}, {"throttled", "false"}}));
  const test::CsvRow hot = run_on_fake_sysfs(box, "echo $$ >" + throttles).at(0);
  EXPECT_EQ(hot.at("throttled"), "true");
  EXPECT_EQ(hot.at("energy_j"), "");
  EXPECT_THAT(hot.at("not_measured"), HasSubstr("the counter did not advance"));
}

TEST(Meters, WhatTheMachineDoesNotGiveIsEmptyAndTheReportSaysWhy) {
  test::Sandbox box;
  box.set("PUZZLEBENCH_SYSFS=" + box.path("nothing").string());
  ASSERT_EQ(
      box.run({"run", "brainvita/english-11", "--backend", "cpu", "--budget", "0.01", "--out", "r"})
          .code,
      0);
  const test::CsvRow row = box.csv("r/summary.csv").at(0);
  for (const char* column : {"energy_j", "throttled", "bandwidth_share"})
    EXPECT_EQ(row.at(column), "");
  for (const char* column : {"instructions", "cycles", "cache_misses"})
    EXPECT_EQ(row.at(column).empty(), row.at("not_measured").find(column) != std::string::npos);
  EXPECT_THAT(box.read("r/report.html"), HasSubstr("energy_j: the kernel offers no RAPL"));
}

TEST(Meters, TheBandwidthShareIsTheModelsRateOverTheMeasuredBandwidth) {
  test::Sandbox box;
  write_caches(box, 0, "0");
  box.set("PUZZLEBENCH_SYSFS=" + box.path("").string());
  const auto rows = test::parse_csv(
      box.run({"run", "scaling", "--filter", "twice", "--sizes", "1000,200000", "--backend", "cpu",
               "--threads", "1", "--budget", "0.01", "--format", "csv"})
          .out);
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_THAT(rows[0], testing::IsSupersetOf(
                           test::CsvRow{{"bytes_moved", "8000"}, {"fits_in_cache", "true"}}));
  EXPECT_THAT(rows[1], testing::IsSupersetOf(
                           test::CsvRow{{"bytes_moved", "1600000"}, {"fits_in_cache", "false"}}));
  const auto figure = [&](const char* column) { return std::stod(rows[1].at(column)); };
  EXPECT_NEAR(figure("bandwidth_share") * figure("bandwidth_bytes_per_s") * figure("median_s"),
              1'600'000, 1);
}

Profile profile_of_fake_card(const std::string& bus_id, bool reads_energy = false) {
  const std::shared_ptr<void> library(dlopen(PUZZLEBENCH_FAKE_NVML, RTLD_NOW), dlclose);
  Meters meters(Counted::threads, /*is_profiled=*/true);
  meters.watch(device::Gpu{.model = "Card", .driver = "", .bus_id = bus_id});
  if (reads_energy) meters.repeat([] { return std::this_thread::yield(), 1; });
  meters.look_at_gpu();
  return meters.finish();
}

TEST(Nvml, GivesACardsStateAndCountsOnlyThrottlingThatFellWithinTheJob) {
  const Profile cool = profile_of_fake_card("1", /*reads_energy=*/true);
  EXPECT_GT(cool.energy_j, 0);
  EXPECT_EQ(cool.throttled, false);
  EXPECT_EQ(cool.gpu_clock_hz, 1.98e9);
  EXPECT_EQ(cool.gpu_power_limit_w, 700);
  EXPECT_EQ(cool.gpu_shared, false);
  const Profile hot = profile_of_fake_card("2");
  EXPECT_EQ(hot.throttled, true);
  EXPECT_EQ(hot.gpu_temperature_c, 90);
  EXPECT_EQ(hot.gpu_shared, true);
}

TEST(EnergySteps, ACounterThatMovesTenTimesASecondGivesASecondsEnergyToOnePercent) {
  for (const double phase : {0.001, 0.031, 0.099}) {
    EnergySteps steps;
    for (int reading = 0; reading <= 210; ++reading) {
      const double now = reading * 0.005;
      steps.add(now, 50 * std::floor((now + phase) / 0.1));
    }
    EXPECT_NEAR(steps.joules(), 500 * 1.05, 5) << phase;
  }
  EnergySteps still;
  still.add(0, 7);
  still.add(1, 7);
  EXPECT_THROW(std::ignore = still.joules(), MeterError);
}

TEST(Nvml, WhatACardCannotSayIsLeftOutWithTheReason) {
  const Profile old = profile_of_fake_card("3");
  EXPECT_EQ(old.energy_j, std::nullopt);
  EXPECT_EQ(old.throttled, false);
  EXPECT_EQ(old.gpu_shared, std::nullopt);
  EXPECT_THAT(old.not_measured, HasSubstr("EnergyConsumption answered: Not Supported"));
  EXPECT_THAT(profile_of_fake_card("4").not_measured, HasSubstr("Not Found"));
  EXPECT_THAT([] { const Nvml card("1", "absent.so"); },
              ThrowsMessage<MeterError>(HasSubstr("could not be loaded")));
}

TEST(PerfCounter, AMultiplexedOrStillCounterGivesNoFigure) {
  const PerfReading start{100, 1000, 500};
  EXPECT_EQ(events_between(start, {350, 3000, 2500}), 250U);
  EXPECT_THAT([&] { return events_between(start, {350, 3000, 1500}); },
              ThrowsMessage<MeterError>(HasSubstr("multiplexed")));
  EXPECT_THAT([&] { return events_between(start, {100, 3000, 2500}); },
              ThrowsMessage<MeterError>(HasSubstr("did not advance")));
}

TEST(PerfCounter, CountsAThreadThatStartsLater) {
  std::optional<PerfCounter> clock;
  try {
    clock.emplace(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK, Counted::threads);
  } catch (const MeterError& error) {
    GTEST_SKIP() << error.what();
  }
  constexpr long busy_ns = 20'000'000;
  clock->start();
  std::jthread([] {
    for (timespec used{}; used.tv_nsec < busy_ns;) clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  }).join();
  EXPECT_GE(clock->stop(), busy_ns / 2);  // This thread only waited.
}

}  // namespace
}  // namespace puzzlebench::bench
