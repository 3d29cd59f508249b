// Permutations as numbers, by Cantor expansion: ranks follow dictionary order.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "statespace/core/error.hpp"

namespace statespace {

/// The longest permutation whose rank fits 64 bits.
inline constexpr std::size_t max_permutation_size = 20;

/// Integers with `size()` and `[]`: an array, a vector, a packed_array.
template <class T>
concept IntegerSequence = requires(const T& values, std::size_t i) {
  { values.size() } -> std::convertible_to<std::size_t>;
  requires std::integral<std::remove_cvref_t<decltype(values[i])>>;
};

namespace detail {

constexpr void check_permutation_size(std::size_t n) {
  if (n > max_permutation_size) fail("a permutation of over 20 values has no 64-bit rank");
}

}  // namespace detail

/// n!, the number of ranks. More than max_permutation_size values is a search_error.
constexpr std::uint64_t permutation_count(std::size_t n) {
  detail::check_permutation_size(n);
  std::uint64_t count = 1;
  for (std::size_t i = 2; i <= n; ++i) count *= i;
  return count;
}

/// The rank of an arrangement of 0 to n - 1. Anything else is a search_error.
template <IntegerSequence Sequence>
constexpr std::uint64_t permutation_rank(const Sequence& values) {
  const std::size_t n = values.size();
  detail::check_permutation_size(n);
  // Field v, of 4 bits, counts the smaller values still to come: no popcount, which plain x86-64
  // lacks. Fields from 16 up are kept apart, in bytes.
  std::uint64_t low = 0xFEDCBA9876543210;
  std::uint64_t high = 0x13121110;
  std::uint64_t seen = 0;
  std::uint64_t rank = 0;
  for (std::size_t i = 0; i < n; ++i) {
    const auto value = static_cast<std::size_t>(values[i]);  // NOLINT(bugprone-signed-char-misuse)
    if (value >= n) break;
    seen |= std::uint64_t{1} << value;
    if (value < 16) {
      rank = rank * (n - i) + (low >> 4 * value & 15);
      low -= 0x1111111111111110U << 4 * value;
      high -= 0x01010101;
    } else {
      rank = rank * (n - i) + (high >> 8 * (value - 16) & 255);
      high -= std::uint64_t{0x01010100} << 8 * (value - 16);
    }
  }
  if (seen + 1 != std::uint64_t{1} << n) detail::fail("not a permutation of 0 to n - 1");
  return rank;
}

/// Fills `values`, at its present size, with the arrangement of that rank. A rank of n! or more is
/// a search_error.
template <IntegerSequence Sequence>
constexpr void permutation_unrank(std::uint64_t rank, Sequence& values) {
  const std::size_t n = values.size();
  if (rank >= permutation_count(n)) detail::fail("a permutation's rank must be below n!");
  std::array<std::uint8_t, max_permutation_size> digits{};
  for (std::size_t i = n; i-- > 0; rank /= n - i) {
    digits[i] = static_cast<std::uint8_t>(rank % (n - i));
    for (std::size_t later = i + 1; later < n; ++later) {
      if (digits[later] >= digits[i]) ++digits[later];
    }
  }
  for (std::size_t i = 0; i < n; ++i) {
    if constexpr (requires { values.set(i, digits[i]); }) {
      values.set(i, digits[i]);
    } else {
      values[i] = static_cast<std::remove_cvref_t<decltype(values[i])>>(digits[i]);
    }
  }
}

}  // namespace statespace
