#include "cli/mpi/mpi_team.hpp"

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <functional>
#include <stdexcept>
#include <string>

#include <mpi.h>

namespace puzzlebench::cli {
namespace {

/// MPI counts in ints.
int narrowed(std::size_t count) {
  if (count > INT_MAX) throw std::length_error("a message is too long for MPI");
  return static_cast<int>(count);
}

/// Where each part starts, and last where they end.
std::vector<int> offsets_of(const std::vector<int>& counts) {
  std::vector<int> offsets(counts.size() + 1);
  for (std::size_t i = 0; i < counts.size(); ++i)
    offsets[i + 1] = narrowed(static_cast<std::size_t>(offsets[i]) + counts[i]);
  return offsets;
}

}  // namespace

MpiTeam::MpiTeam(int& argc, char**& argv) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &provided);
  if (provided < MPI_THREAD_SERIALIZED) {
    MPI_Finalize();
    throw std::runtime_error("this MPI library does not allow threads");
  }
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  MPI_Comm here = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &here);
  MPI_Comm_size(here, &ranks_here_);
  MPI_Comm_rank(here, &rank_here_);
  MPI_Allreduce(&rank_, &machine_, 1, MPI_INT, MPI_MIN, here);
  MPI_Comm_free(&here);
}

MpiTeam::~MpiTeam() { MPI_Finalize(); }

std::size_t MpiTeam::ranks_sharing(std::string_view name) {
  const Words own{std::hash<std::string>{}(std::to_string(machine_) + ' ' + std::string(name))};
  return static_cast<std::size_t>(std::ranges::count(gather(own), own[0]));
}

void MpiTeam::exchange(std::span<const std::uint64_t> outgoing, std::span<const std::size_t> counts,
                       Words& incoming) {
  std::vector<int> sent(counts.size());
  std::ranges::transform(counts, sent.begin(), narrowed);
  std::vector<int> received(counts.size());
  MPI_Alltoall(sent.data(), 1, MPI_INT, received.data(), 1, MPI_INT, MPI_COMM_WORLD);
  const std::vector<int> offsets = offsets_of(received);
  incoming.resize(offsets.back());
  MPI_Alltoallv(outgoing.data(), sent.data(), offsets_of(sent).data(), MPI_UINT64_T,
                incoming.data(), received.data(), offsets.data(), MPI_UINT64_T, MPI_COMM_WORLD);
}

MpiTeam::Words MpiTeam::gather(std::span<const std::uint64_t> words) {
  const int count = narrowed(words.size());
  std::vector<int> counts(size());
  MPI_Allgather(&count, 1, MPI_INT, counts.data(), 1, MPI_INT, MPI_COMM_WORLD);
  const std::vector<int> offsets = offsets_of(counts);
  Words all(offsets.back());
  MPI_Allgatherv(words.data(), count, MPI_UINT64_T, all.data(), counts.data(), offsets.data(),
                 MPI_UINT64_T, MPI_COMM_WORLD);
  return all;
}

void MpiTeam::abort(int code) {
  MPI_Abort(MPI_COMM_WORLD, code);
  std::_Exit(code);  // The standard promises only a best attempt.
}

}  // namespace puzzlebench::cli
