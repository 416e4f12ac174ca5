// Fetching, from a server on loopback. The program is a copy beside a list of made-up sources.
#include <array>
#include <thread>

#include <gmock/gmock.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "cpu/system/descriptor.hpp"
#include "tests/support/sandbox.hpp"

namespace puzzlebench::test {
namespace {

using testing::HasSubstr;

/// Answers one path with a raw response, and any other with 404.
class LoopbackServer {
 public:
  LoopbackServer(std::string path, std::string response)
      : path_(std::move(path)), response_(std::move(response)) {
    sockaddr_in address{
        .sin_family = AF_INET, .sin_port = 0, .sin_addr = {htonl(INADDR_LOOPBACK)}, .sin_zero = {}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (bind(socket_.number(), generic, size) != 0 || listen(socket_.number(), 4) != 0 ||
        getsockname(socket_.number(), generic, &size) != 0)
      throw_system_error("cannot listen");
    url = "http://127.0.0.1:" + std::to_string(ntohs(address.sin_port));
    thread_ = std::jthread([this] { serve(); });
  }
  LoopbackServer(const LoopbackServer&) = delete;
  LoopbackServer(LoopbackServer&&) = delete;
  LoopbackServer& operator=(const LoopbackServer&) = delete;
  LoopbackServer& operator=(LoopbackServer&&) = delete;
  ~LoopbackServer() { shutdown(socket_.number(), SHUT_RDWR); }

  std::string url;

 private:
  void serve() const {
    for (int number = 0;
         (number = accept4(socket_.number(), nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
      const Descriptor client(number, "");
      std::array<char, 4096> request{};
      if (read(number, request.data(), request.size() - 1) <= 0) continue;
      const bool is_known = std::string_view(request.data()).starts_with("GET " + path_ + ' ');
      write_all(number, is_known ? response_ : "HTTP/1.0 404 Not Found\r\n\r\n");
    }
  }

  std::string path_;
  std::string response_;
  Descriptor socket_{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "cannot make a socket"};
  std::jthread thread_;
};

class Fetch : public testing::Test {
 protected:
  Fetch() : sandbox(installed.path("bin/puzzlebench")) {
    // The checksum is that of "abc", from FIPS 180.
    installed.write(
        "share/puzzlebench/datasets/sources.txt",
        "set | game/abc | owner/repo | MIT | Three letters\nat | c0ffee | tests/ | game/\n"
        "file | ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad | abc.txt | "
        "1.in\n");
    std::filesystem::create_directory(installed.path("bin"));
    std::filesystem::copy(PUZZLEBENCH_PROGRAM_DIR "/puzzlebench", installed.path("bin"));
    sandbox.set("PUZZLEBENCH_DATA=" + sandbox.path("data").string());
    sandbox.set("no_proxy=127.0.0.1");
  }

  [[nodiscard]] Finished fetch(const std::string& path, const std::string& body) const {
    const LoopbackServer server(path, "HTTP/1.0 200 OK\r\nContent-Length: 3\r\n\r\n" + body);
    return sandbox.run({"datasets", "fetch", "--mirror", server.url + "/"});
  }
  [[nodiscard]] std::string state() const {
    return parse_csv(sandbox.run({"datasets", "list", "--format", "csv"}).out).at(0).at("state");
  }

  Sandbox installed;
  Sandbox sandbox;
};

TEST_F(Fetch, GetsAFileInEitherLayoutAndMendsAnAlteredOne) {
  EXPECT_EQ(state(), "absent");
  EXPECT_EQ(fetch("/game/abc.txt", "abc").code, 0);
  EXPECT_EQ(state(), "present");
  EXPECT_THAT(fetch("/nothing", "").out, HasSubstr("0 fetched, 1 already here"));
  sandbox.write("data/game/abc.txt", "abd");
  EXPECT_EQ(state(), "altered");
  EXPECT_EQ(fetch("/owner/repo/c0ffee/tests/1.in", "abc").code, 0);
  EXPECT_EQ(sandbox.read("data/game/abc.txt"), "abc");
}

TEST_F(Fetch, AWrongChecksumA404AndACutConnectionLeaveNoFile) {
  for (const auto& [finished, cause] : {std::pair(fetch("/game/abc.txt", "abd"), "wrong checksum"),
                                        std::pair(fetch("/other", "abc"), "404"),
                                        std::pair(fetch("/game/abc.txt", "ab"), "(18)")}) {
    EXPECT_EQ(finished.code, 1);
    EXPECT_THAT(finished.err, HasSubstr(cause));
  }
  EXPECT_FALSE(std::filesystem::exists(sandbox.path("data")));
}

TEST(Datasets, ACaseWithoutItsDataIsSkippedWithTheCommandThatFetchesIt) {
  Sandbox sandbox;
  sandbox.set("PUZZLEBENCH_DATA=" + sandbox.path("data").string());
  sandbox.write("data/samegame/standard/problem01.txt", "1 1\n1 1\n");
  EXPECT_EQ(
      sandbox
          .run({"run", "public", "--filter", "korf100|standard$", "--backend", "cpu", "--out", "r"})
          .code,
      3);
  const auto rows = sandbox.csv("r/summary.csv");
  EXPECT_THAT(rows.at(0).at("reason"), HasSubstr("`puzzlebench datasets fetch samegame/standard`"));
  EXPECT_THAT(rows.at(1).at("reason"), HasSubstr("`puzzlebench datasets fetch sliding/korf100`"));
  EXPECT_EQ(sandbox.run({"datasets", "fetch", "nonesuch"}).code, 2);
}

}  // namespace
}  // namespace puzzlebench::test
