// Hashing, packed arrays and permutation ranks.
#include <algorithm>
#include <array>
#include <cstdint>
#include <list>
#include <numeric>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <tuple>
#include <unordered_set>
#include <utility>
#include <vector>

#include <statespace/statespace.hpp>

#include "support/catch.hpp"

namespace ss = statespace;

namespace {

// Whether `hash(a, b)` tells all pairs of small numbers apart. 32-bit hashes may have a few
// clashes.
bool separates_pairs(std::size_t (*hash)(int, int)) {
  std::set<std::size_t> seen;
  for (int a = -50; a < 50; ++a) {
    for (int b = -50; b < 50; ++b) seen.insert(hash(a, b));
  }
  return seen.size() >= (sizeof(std::size_t) == 8 ? 10'000 : 9'997);
}

template <unsigned Bits, std::size_t Size>
void acts_like_an_array() {
  CAPTURE(Bits, Size);
  std::mt19937 random(Bits);
  ss::packed_array<Bits, Size> packed;
  std::array<unsigned, Size> plain{};
  for (int step = 0; step < 300; ++step) {
    const auto packed_before = packed;
    const auto plain_before = plain;
    const std::size_t i = random() % Size;
    if (step % 3 == 0) {
      const std::size_t j = random() % Size;
      packed.swap(i, j);
      std::swap(plain[i], plain[j]);
    } else {
      plain[i] = static_cast<unsigned>(random() >> (32 - Bits));
      packed.set(i, plain[i]);
    }
    std::array<unsigned, Size> unpacked{};
    for (std::size_t k = 0; k < Size; ++k) unpacked[k] = packed[k];
    REQUIRE(unpacked == plain);
    REQUIRE((packed == packed_before) == (plain == plain_before));
    REQUIRE((ss::hash_of(packed) == ss::hash_of(packed_before)) == (plain == plain_before));
  }
}

// The number of arrangements that come earlier in dictionary order.
std::uint64_t rank_by_definition(const std::vector<int>& values) {
  std::uint64_t rank = 0;
  for (auto first = values.begin(); first != values.end(); ++first) {
    rank = rank * (values.end() - first) +
           std::count_if(first, values.end(), [&](int v) { return v < *first; });
  }
  return rank;
}

}  // namespace

TEST_CASE("hash_of uses every part, in order", "[hash]") {
  CHECK(separates_pairs([](int a, int b) { return ss::hash_of(a, b); }));
  CHECK(separates_pairs([](int a, int b) { return ss::hash_of(std::pair(a, b)); }));
  CHECK(separates_pairs([](int a, int b) { return ss::hash_of(std::array{a, b}); }));
  CHECK(separates_pairs([](int a, int b) { return ss::hash_of(std::list{a, b}); }));
  CHECK(separates_pairs(
      [](int a, int b) { return ss::hash_of(std::tuple(a * 0.5, std::to_string(b))); }));
  CHECK(separates_pairs([](int a, int b) {
    return ss::hash_of(std::vector{std::vector<int>(a + 50), std::vector<int>(b + 50)});
  }));
  CHECK(ss::hash_of(std::optional<int>()) != ss::hash_of(std::optional(0)));
}

TEST_CASE("every byte of a string counts, at every length", "[hash]") {
  std::set<std::size_t> seen;
  std::size_t strings = 0;
  for (std::size_t length = 0; length <= 70; ++length) {
    for (std::size_t changed = 0; changed <= length; ++changed, ++strings) {
      std::string text(length, '\0');
      if (changed < length) text[changed] = '\x80';
      seen.insert(ss::hash_of(text));
    }
  }
  CHECK(seen.size() == strings);
}

TEST_CASE("equal values hash alike", "[hash]") {
  CHECK(ss::hash_of(std::array{0.0, 1.0}) == ss::hash_of(std::array{-0.0, 1.0}));
  std::unordered_set<int> roomy{3, 2, 1};
  roomy.reserve(1000);
  CHECK(ss::hash_of(roomy) == ss::hash_of(std::unordered_set{1, 2, 3}));
}

TEST_CASE("packed_array acts like an array", "[packed_array]") {
  acts_like_an_array<1, 7>();
  acts_like_an_array<3, 5>();
  acts_like_an_array<4, 16>();
  acts_like_an_array<5, 25>();
  acts_like_an_array<31, 9>();
  acts_like_an_array<32, 3>();
  STATIC_REQUIRE(sizeof(ss::packed_array<4, 16>) == 8);
  STATIC_REQUIRE(sizeof(ss::packed_array<5, 25>) == 16);
  STATIC_REQUIRE(ss::packed_array<3, 4>{7, 5}[1] == 5);
}

TEST_CASE("packed_array refuses what does not fit", "[packed_array]") {
  using four_small = ss::packed_array<3, 4>;
  four_small values{1, 2, 3, 4};
  CHECK_THROWS_AS(values.set(0, 8), ss::search_error);
  CHECK_THROWS_AS(values.set(4, 0), ss::search_error);
  CHECK(values == four_small{1, 2, 3, 4});
  CHECK_THROWS_AS((four_small{1, 2, 3, 4, 5}), ss::search_error);
}

TEST_CASE("permutation ranks follow dictionary order", "[permutation]") {
  for (std::size_t n = 0; n <= 6; ++n) {
    std::vector<int> values(n);
    std::iota(values.begin(), values.end(), 0);
    std::vector<int> unranked(n);
    std::uint64_t rank = 0;
    do {
      REQUIRE(ss::permutation_rank(values) == rank);
      ss::permutation_unrank(rank++, unranked);
      REQUIRE(unranked == values);
    } while (std::next_permutation(values.begin(), values.end()));
    CHECK(ss::permutation_count(n) == rank);
  }
}

TEST_CASE("long permutations are ranked and unranked", "[permutation]") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    std::vector<int> values(7 + trial % 14);
    std::iota(values.begin(), values.end(), 0);
    std::shuffle(values.begin(), values.end(), random);
    REQUIRE(ss::permutation_rank(values) == rank_by_definition(values));
    std::vector<int> unranked(values.size());
    ss::permutation_unrank(rank_by_definition(values), unranked);
    REQUIRE(unranked == values);
  }

  constexpr std::uint64_t last = 2'432'902'008'176'639'999;
  ss::packed_array<5, 20> reversed;
  ss::permutation_unrank(last, reversed);
  for (unsigned i = 0; i < 20; ++i) CHECK(reversed[i] == 19 - i);
  CHECK(ss::permutation_rank(reversed) == last);
}

TEST_CASE("what is no permutation or no rank is an error", "[permutation]") {
  for (const auto& values : std::vector<std::vector<int>>{{0, 0}, {1, 2}, {0, -1}, {1, 1, 0}}) {
    CHECK_THROWS_AS(ss::permutation_rank(values), ss::search_error);
  }
  std::vector<int> values(21);
  std::iota(values.begin(), values.end(), 0);
  CHECK_THROWS_AS(ss::permutation_rank(values), ss::search_error);
  values.resize(3);
  CHECK_THROWS_AS(ss::permutation_unrank(6, values), ss::search_error);
}
