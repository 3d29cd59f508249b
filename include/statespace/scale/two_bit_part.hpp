// One part of a space with rank and unrank, in two bits a rank: unseen, in this layer, in the next,
// or expanded. Blocks of ranks are dealt to the parts in turn.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <utility>

#include "statespace/core/identity.hpp"
#include "statespace/core/moves.hpp"
#include "statespace/scale/exchange.hpp"
#include "statespace/scale/record.hpp"
#include "statespace/storage/block.hpp"

namespace statespace::detail {

template <Problem P, class Query>
class two_bit_part final : public receiver<std::uint64_t> {
 public:
  using item = std::uint64_t;  // a position in the owner's table
  static constexpr bool traces = false;

  static std::uint64_t bytes_for(const P& problem, std::size_t parts) {
    return blocks_for(problem, parts) * (block_words * 8 + 2);
  }

  two_bit_part(const Query& asked, std::size_t index, std::size_t parts)
      : query_(&asked), index_(index), parts_(parts), reciprocal_(~std::uint64_t{0} / parts) {}

  memory_meter& meter() { return meter_; }
  std::uint64_t waiting() const { return waiting_; }
  static std::optional<record_t<P>> goal() { return std::nullopt; }

  void begin() {
    const std::uint64_t blocks = blocks_for(query_->problem, parts_);
    if (!flags_.reserve(2 * blocks) || !words_.reserve(blocks * block_words)) return;
    blocks_ = static_cast<std::size_t>(blocks);
    std::fill_n(words_.data(), blocks_ * block_words, 0);
    std::fill_n(flags_.data(), 2 * blocks_, 0);
    query_->starts.for_each([&](const state_t<P>& start) {
      place at = place_of(checked_rank(query_->problem, start), parts_, reciprocal_);
      if (at.part == index_) absorb({&at.position, 1});
    });
  }

  void open_layer() {
    waiting_ = 0;
    next_code_ ^= 3;
    word_ = 0;
  }

  template <class Outbox, class OnExpand>
  std::uint64_t expand(std::uint64_t count, Outbox& out, const OnExpand& on_expand) {
    const P& problem = query_->problem;
    const std::size_t parts = out.lanes();
    const std::uint64_t reciprocal = reciprocal_;
    std::uint64_t generated = 0;
    for (bool first = true; count != 0; --count, first = false) {
      const std::uint64_t rank = next_rank();
      const state_t<P> s = problem.unrank(static_cast<decltype(problem.rank_count())>(rank));
      if (first && checked_rank(problem, s) != rank) fail("rank(unrank(i)) is not i");
      on_expand(s);
      for_each_hot_move<direction::forward>(
          problem, s,
          [&](const state_t<P>& child, const auto& /*cost*/, const auto& /*action*/)
              STATESPACE_INLINE {
                ++generated;
                const place at = place_of(checked_rank(problem, child), parts, reciprocal);
                out.send(at.part, at.position);
              });
    }
    return generated;
  }

  // Without a branch, since no processor could guess which states are new.
  void absorb(std::span<item> positions) override {
    std::uint64_t* const words = words_.data();
    std::uint8_t* const flags = flags_of(next_code_);
    const std::uint64_t code = next_code_;
    const std::size_t size = positions.size();
    std::uint64_t added = 0;
    for (std::size_t i = 0; i < std::min(prefetch_distance, size); ++i) {
      prefetch(words + positions[i] / 32);
    }
    for (std::size_t i = 0; i < size; ++i) {
      if (i + prefetch_distance < size) prefetch(words + positions[i + prefetch_distance] / 32);
      const std::uint64_t position = positions[i];
      const std::uint64_t shift = position % 32 * 2;
      std::uint64_t& word = words[position / 32];
      const std::uint64_t fresh = (word >> shift & 3) == 0 ? 1 : 0;
      word |= fresh * code << shift;
      flags[position / block_ranks] = 1;
      added += fresh;
    }
    waiting_ += added;
  }

 private:
  static constexpr std::size_t prefetch_distance = 96;
  static constexpr std::size_t block_words = 128;
  static constexpr std::uint64_t block_ranks = 32 * block_words;

  struct place {
    std::size_t part;
    std::uint64_t position;
  };

  static std::uint64_t blocks_for(const P& problem, std::size_t parts) {
    return static_cast<std::uint64_t>(problem.rank_count()) / block_ranks / parts + 1;
  }

  // Multiplying by the reciprocal divides exactly, for any table that memory can hold.
  STATESPACE_INLINE static place place_of(std::uint64_t rank, std::size_t parts,
                                          std::uint64_t reciprocal) {
    if (parts == 1) return {0, rank};
    const std::uint64_t number = rank / block_ranks;
    const std::uint64_t own = multiply_wide(number + 1, reciprocal).high;
    return {static_cast<std::size_t>(number - own * parts), own * block_ranks + rank % block_ranks};
  }

  // A flag for each block that may hold the code, so that a thin layer is found quickly.
  std::uint8_t* flags_of(std::uint64_t code) const { return flags_.data() + (code - 1) * blocks_; }

  // The layer must have a state left.
  STATESPACE_INLINE std::uint64_t next_rank() {
    while (pending_ == 0) read_word();
    const auto offset = static_cast<std::uint64_t>(std::countr_zero(pending_)) / 2;
    pending_ &= pending_ - 1;
    return pending_rank_ + offset;
  }

  void read_word() {
    const std::uint64_t code = next_code_ ^ 3;
    if (word_ % block_words == 0) {
      std::uint8_t* const flags = flags_of(code);
      const std::size_t from = word_ / block_words;
      auto* flag = static_cast<std::uint8_t*>(std::memchr(flags + from, 1, blocks_ - from));
      *flag = 0;
      word_ = static_cast<std::size_t>(flag - flags) * block_words;
    }
    constexpr std::uint64_t low_bits = 0x5555555555555555;
    const std::uint64_t difference = words_[word_] ^ code * low_bits;
    pending_ = ~(difference | difference >> 1) & low_bits;
    words_[word_] |= 3 * pending_;
    const std::uint64_t number = std::uint64_t{word_} / block_words * parts_ + index_;
    pending_rank_ = number * block_ranks + word_ % block_words * 32;
    ++word_;
  }

  const Query* query_;
  std::size_t index_;
  std::size_t parts_;
  std::uint64_t reciprocal_;
  memory_meter meter_;
  block<std::uint64_t> words_{meter_};
  block<std::uint8_t> flags_{meter_};
  std::size_t blocks_ = 0;
  std::uint64_t next_code_ = 1;  // 1 and 2 take turns; 0 is unseen and 3 expanded
  std::uint64_t waiting_ = 0;
  std::size_t word_ = 0;       // the next to read
  std::uint64_t pending_ = 0;  // this layer's states in the last word read
  std::uint64_t pending_rank_ = 0;
};

}  // namespace statespace::detail
