#pragma once

#include <string_view>

#include "cpu/brainvita/core/team.hpp"

namespace puzzlebench::cli {

/// All the ranks that were launched. MPI's own errors end them all.
class MpiTeam final : public brainvita::Team {
 public:
  MpiTeam(int& argc, char**& argv);
  MpiTeam(const MpiTeam&) = delete;
  MpiTeam(MpiTeam&&) = delete;
  MpiTeam& operator=(const MpiTeam&) = delete;
  MpiTeam& operator=(MpiTeam&&) = delete;
  ~MpiTeam() override;

  [[nodiscard]] std::size_t rank() const override { return rank_; }
  [[nodiscard]] std::size_t size() const override { return size_; }

  [[nodiscard]] std::size_t ranks_on_this_machine() const override { return ranks_here_; }

  /// Counted from 0 among the ranks of this machine.
  [[nodiscard]] int rank_on_this_machine() const { return rank_here_; }
  /// How many ranks of this machine, with this one, name the same thing. All ranks must call it.
  [[nodiscard]] std::size_t ranks_sharing(std::string_view name);

  void exchange(std::span<const std::uint64_t> outgoing, std::span<const std::size_t> counts,
                Words& incoming) override;
  [[nodiscard]] Words gather(std::span<const std::uint64_t> words) override;

  /// Ends every rank, with `code` as the job's exit status.
  [[noreturn]] static void abort(int code);

 private:
  int rank_ = 0;
  int size_ = 1;
  int ranks_here_ = 1;
  int rank_here_ = 0;
  int machine_ = 0;  ///< Its lowest rank.
};

}  // namespace puzzlebench::cli
