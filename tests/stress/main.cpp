// stress small|large|faults|endless ROUNDS [FIRST_ROUND [FILTER]]
// Checks every search against a textbook answer. A round is its own random seed, and FILTER is part
// of a "subject/search" name, so a failure can be run again alone.
#include <malloc.h>
#include <sys/resource.h>

#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <map>
#include <set>

#include "judge.hpp"

namespace {
// Otherwise malloc keeps megabytes of freed blocks, and resident memory says little.
bool trims_heap = false;
}  // namespace

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  if (stress::allocations.fatal != 0 && stress::allocations.strikes()) return nullptr;
  void* memory = std::malloc(size + (size == 0 ? 1 : 0));
  const auto live = stress::live_bytes += static_cast<std::int64_t>(malloc_usable_size(memory));
  if (stress::hazard::armed && live > stress::peak_bytes) stress::peak_bytes = live;
  return memory;
}

void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
  const auto size = static_cast<std::int64_t>(malloc_usable_size(memory));
  stress::live_bytes -= size;
  std::free(memory);
  if (trims_heap && size > 1 << 16) malloc_trim(0);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }

namespace stress {
namespace {

std::uint64_t cases = 0;
std::uint64_t unfinished = 0;

double choose_weight(dice& random) {
  constexpr double weights[]{1, 1.05, 1.5, 2, 5, 30};
  return weights[random.below(std::size(weights))];
}

// IDA* and reopening can take exponential time, so each call has a budget.
std::int64_t patience(const world& w) { return 2000 + 4 * std::int64_t{w.size}; }

void run_to_end(const judge& by, const trial& search) {
  for (;;) {
    const auto r = by.run(search, {.max_expansions = patience(by.w)});
    if (r && r->limit == ss::limit::expansions) ++unfinished;
    if (!r || !r->resumable() || r->limit != ss::limit::none) return;
  }
}

// Calls with random slices, rising cost limits and mishaps, and then usually one to the end.
void run_in_pieces(const judge& by, const trial& search, dice& random) {
  const world& w = by.w;
  const real largest = by.counts_moves() ? 255 : w.rules.largest;
  const real aim = by.best() < endless ? by.best() : 20;
  std::optional<real> max_cost;
  if (random.one_in(2)) max_cost = 0;
  std::optional<std::uint64_t> expanded = 0;
  for (int calls = random.one_in(3) ? 0 : random.below(by.kind.resumes ? 8 : 2); calls-- != 0;) {
    ss::limits<real> bounds{patience(w)};
    if (random.one_in(2)) bounds.max_expansions = random.below(1 + (w.size >> random.below(6)));
    if (random.one_in(12)) bounds.timeout = {};
    if (random.one_in(12)) bounds.max_bytes = random.below(20'000 + 60 * w.size);
    if (random.one_in(12)) callbacks.plant(1 + random.below(4 * w.size));
    if (random.one_in(12)) allocations.plant(1 + random.below(30));
    if (max_cost) {
      const real next = random.one_in(4) ? aim - random.below(2) : aim * random.fraction() * 1.2L;
      max_cost = bounds.max_cost = w.rules.round(std::clamp(next, *max_cost, largest));
    }
    const auto r = by.run(search, bounds);
    callbacks.plant(0);
    allocations.plant(0);
    if (r && expanded) {
      require(r->stats.expanded <= *expanded + bounds.max_expansions, "max_expansions holds");
    }
    if (r && by.kind.resumes) expanded = r->stats.expanded;
    if (r && *r) break;
  }
  if (!random.one_in(8)) run_to_end(by, search);
}

// Fails the first few calls in turn, and then ever fewer, until the search needs no more.
void sweep(const judge& by, hazard& counted, std::int64_t in_turn) {
  for (std::int64_t at = 1;; at += 1 + std::max<std::int64_t>(at - in_turn, 0) / 4, ++cases) {
    const std::int64_t before = live_bytes;
    bool struck = false;
    {
      const trial search = by.kind.make(by.w, by.weight);
      search.restart();
      counted.plant(at);
      by.run(search, {.max_expansions = patience(by.w)});
      struck = counted.struck();
      counted.plant(0);
      if (at % 2 == 0) search.restart();
      if (by.kind.resumes || by.kind.on_disk) run_to_end(by, search);
    }
    require(live_bytes == before, "nothing leaks");
    if (!struck) return;
  }
}

void require_within(std::int64_t held, std::int64_t most, std::int64_t spare) {
  if (held <= most + spare) return;
  throw broken_promise{std::to_string(held) + " bytes were held under a limit of " +
                       std::to_string(most)};
}

void sweep_max_bytes(const judge& by, const subject& of) {
  const bool threaded = by.kind.name.starts_with("threaded");
  for (std::int64_t most = 0;; most += 150 + most / 6, ++cases) {
    const trial search = by.kind.make(by.w, by.weight);
    search.restart();
    const std::int64_t before = peak_bytes = live_bytes.load();
    const auto r = by.run(search, {.max_expansions = patience(by.w), .max_bytes = most});
    if (!r) return;
    require(static_cast<std::int64_t>(r->stats.peak_bytes) <= most, "peak_bytes keeps max_bytes");
    // Not counted: the search object, the result, and a batch of successors that own memory.
    const auto steps = static_cast<std::int64_t>(r->path.size() + r->closest.size() + 32);
    const bool owns = of.state_bytes > 8;
    const std::int64_t spare = (by.kind.resumes ? 0
                                : threaded      ? 160'000
                                                : 40'000) +
                               (owns ? 32'000 + 200 * steps : 2000 + 40 * steps);
    require_within(peak_bytes - before, most, spare);
    if (r->limit != ss::limit::bytes) return;
    if (by.kind.resumes && most % 4 == 0) run_to_end(by, search);
  }
}

std::int64_t process_bytes(const std::string& field) {
  std::ifstream status{"/proc/self/status"};
  for (std::string word; status >> word && word != field;) {
  }
  std::int64_t kilobytes = 0;
  require(static_cast<bool>(status >> kilobytes), "the system tells how much memory is used");
  return 1024 * kilobytes;
}

// Large blocks are mapped pages, which operator new never sees, so here the system does the
// counting.
void check_resident_memory(const judge& by, dice& random) {
  const std::int64_t most = (8 << 20) + random.below(16 << 20);
  const trial search = by.kind.make(by.w, by.weight);
  search.restart();
  trims_heap = true;
  malloc_trim(0);
  std::ofstream{"/proc/self/clear_refs"} << 5;  // starts a new peak
  const std::int64_t before = process_bytes("VmHWM:");
  const answer r = search.run({.max_expansions = 50'000'000, .max_bytes = most});
  require(r.limit == ss::limit::bytes, "max_bytes ends an endless search");
  // Spare: stacks, code, and small freed blocks.
  require_within(process_bytes("VmHWM:") - before, most, 3 << 20);
  ++cases;
}

// As under `ulimit -v`. Afterward the same object must answer an ordinary query.
void exhaust_memory(const judge& by, world& w, dice& random) {
  const std::string& name = by.kind.name;
  if (w.rules.grid || name.ends_with("ida_star") || name == "narrow beam" ||
      name.starts_with("repaired") || by.kind.on_disk) {
    return;
  }
  w.make_endless();
  check_resident_memory(by, random);
  const trial search = by.kind.make(w, by.weight);
  search.restart();
  rlimit usual{};
  getrlimit(RLIMIT_AS, &usual);
  const rlimit tight{
      static_cast<rlim_t>(process_bytes("VmSize:") + (20 << 20) + random.below(8 << 20)),
      usual.rlim_max};
  require(setrlimit(RLIMIT_AS, &tight) == 0, "the limit can be set");
  hazard::on_return = [usual] { setrlimit(RLIMIT_AS, &usual); };
  const answer r = search.run({.max_expansions = 50'000'000});
  hazard::on_return = nullptr;
  require(r.limit == ss::limit::bytes, "a lack of memory is a limit");
  do {
    w.generate(random, 100);
  } while (by.kind.has_one_start && w.starts.size() != 1);
  search.restart();
  run_to_end(by, search);
  ++cases;
}

class session {
 public:
  session(std::string mode, std::string filter)
      : mode_(std::move(mode)), filter_(std::move(filter)) {}

  bool passed() const { return failures_.empty(); }

  // Search objects stay warm through a round's worlds.
  void play(const subject& of, std::uint64_t round) {
    dice random{std::mt19937_64{round}};
    world w;
    w.rules = of.rules;
    const double weight = choose_weight(random);
    std::vector<trial> warm(of.searches.size());
    for (int left = mode_ == "small"    ? 50
                    : mode_ == "large"  ? 5
                    : mode_ == "faults" ? 2
                                        : 1;
         left != 0; --left) {
      w.generate(random, choose_size(random, left));
      for (std::size_t i = 0; i != warm.size(); ++i) {
        dice own{std::mt19937_64{random.bits()}};
        const judge by{w, of.searches[i], weight};
        const std::string name = of.name + '/' + by.kind.name;
        if (name.find(filter_) == std::string::npos) continue;
        if (!suits(by, left)) continue;
        try {
          if (mode_ == "faults") {
            inject_faults(by, of);
          } else if (mode_ == "endless") {
            exhaust_memory(by, w, own);
          } else {
            compare(by, warm[i], own);
          }
        } catch (const std::exception& error) {
          callbacks.plant(0);
          allocations.plant(0);
          if (++failures_[name] > 2) continue;
          std::cout << "round " << round << ", " << w.size << " states, " << name << ": "
                    << error.what() << std::endl;
        }
      }
    }
  }

 private:
  // In a world this small, every allocation and callback fails in turn.
  static constexpr int tiny = 12;

  // Threads and files are slow to set up, and each layer on disk waits for the drive.
  bool suits(const judge& by, int worlds_left) const {
    if (by.kind.has_one_start && by.w.starts.size() != 1 && mode_ != "endless") return false;
    if (by.kind.on_disk) return worlds_left == 1 && by.w.layers.size() < 40;
    return mode_ != "small" || worlds_left <= 3 || !by.kind.name.starts_with("threaded");
  }

  int choose_size(dice& random, int worlds_left) const {
    if (mode_ == "faults" && worlds_left == 1) return 4 + random.below(tiny - 4);
    if (mode_ == "small") return 1 + random.below(random.one_in(4) ? 200 : 24);
    return static_cast<int>(50 * std::pow(mode_ == "large" ? 2000 : 40, random.fraction()));
  }

  static void compare(const judge& by, trial& search, dice& random) {
    if (!search.run) search = by.kind.make(by.w, by.weight);
    search.restart();
    ++cases;
    run_in_pieces(by, search, random);
  }

  static void inject_faults(const judge& by, const subject& of) {
    sweep(by, allocations, by.w.size <= tiny ? 100'000 : 30);
    sweep(by, callbacks, by.w.size <= tiny ? 1000 : 0);
    sweep_max_bytes(by, of);
  }

  std::string mode_;
  std::string filter_;
  std::map<std::string, int> failures_;
};

}  // namespace
}  // namespace stress

int main(int argc, char** argv) {
  const std::vector<std::string> given(argv + 1, argv + argc);
  if (given.size() < 2 ||
      !std::set<std::string>{"small", "large", "faults", "endless"}.contains(given[0])) {
    std::cerr << "usage: stress small|large|faults|endless ROUNDS [FIRST_ROUND [FILTER]]\n";
    return 2;
  }
  const std::uint64_t first = given.size() > 2 ? std::stoull(given[2]) : 0;
  const std::string filter = given.size() > 3 ? given[3] : "";
  stress::session checks{given[0], filter};
  for (const stress::subject& of : stress::subjects()) {
    const auto named = [&](const stress::search_kind& kind) {
      return (of.name + '/' + kind.name).find(filter) != std::string::npos;
    };
    if (std::ranges::none_of(of.searches, named)) continue;
    for (std::uint64_t i = 0; i != std::stoull(given[1]); ++i) checks.play(of, first + i);
  }
  std::cout << given[0] << ": " << stress::cases << " cases, " << stress::unfinished
            << " cut short by their budget, " << (checks.passed() ? "all right" : "FAILED") << '\n';
  return checks.passed() && stress::cases != 0 ? 0 : 1;
}
