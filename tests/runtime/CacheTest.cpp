#include "support/Cache.h"

#include "runtime/Support.h"

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <thread>

namespace crosslane {
namespace {

namespace fs = std::filesystem;

CacheKey keyOf(int number) { return CacheKey().add(number); }

struct CacheTest : testing::Test {
  ScratchDirectory scratch;
  fs::path directory = scratch.path / "not/yet/made";
  Cache cache{directory};

  fs::path stored(int number, std::string_view contents) {
    EXPECT_TRUE(cache.store(keyOf(number), contents));
    return cache.find(keyOf(number)).value_or("");
  }
};

TEST(CacheKeys, DependOnTheOrderAndBoundariesOfParts) {
  const auto text = [](const char *a, const char *b) { return CacheKey().add(a).add(b).text(); };
  EXPECT_EQ(text("ab", "c"), text("ab", "c"));
  EXPECT_NE(text("ab", "c"), text("a", "bc"));
  EXPECT_NE(text("ab", "c"), text("c", "ab"));
}

TEST_F(CacheTest, GivesBackWhatWasStored) {
  EXPECT_EQ(cache.load(keyOf(1)), std::nullopt);
  const std::string contents("a\0b", 3);
  EXPECT_TRUE(readFile(stored(1, contents)).starts_with(contents));
  EXPECT_EQ(cache.load(keyOf(1)), contents);
  EXPECT_EQ(fs::status(directory).permissions(), fs::perms::owner_all);
}

TEST_F(CacheTest, MissesAnEntryWithAnyByteChangedOrCutOff) {
  const fs::path file = stored(1, "contents");
  const std::string whole = readFile(file);
  for (size_t index = 0; index < whole.size(); ++index) {
    std::string damaged = whole;
    ++damaged[index];
    for (const std::string &bytes : {damaged, whole.substr(0, index)}) {
      writeFile(file, bytes);
      EXPECT_EQ(cache.load(keyOf(1)), std::nullopt) << index;
    }
  }
}

TEST_F(CacheTest, MissesAnEntryUnderAnotherName) {
  fs::rename(stored(1, "one"), stored(2, "two"));
  EXPECT_EQ(cache.load(keyOf(2)), std::nullopt);
}

TEST_F(CacheTest, MissesAnEntryThatOthersCouldWrite) {
  fs::permissions(stored(1, "one"), fs::perms::others_write, fs::perm_options::add);
  EXPECT_EQ(cache.load(keyOf(1)), std::nullopt);
}

TEST_F(CacheTest, CarriesOnAfterItIsDeleted) {
  stored(1, "one");
  fs::remove_all(directory);
  EXPECT_EQ(cache.load(keyOf(1)), std::nullopt);
  stored(1, "again");
  EXPECT_EQ(cache.load(keyOf(1)), "again");
}

TEST_F(CacheTest, DoesWithoutADirectoryThatCannotBeMade) {
  writeFile(scratch.path / "not", "a file");
  EXPECT_FALSE(cache.store(keyOf(1), "one"));
  EXPECT_EQ(cache.load(keyOf(1)), std::nullopt);
}

TEST_F(CacheTest, StoresNothingPastTheLimitOnFileSize) {
  const auto storeUnderLimit = [&] {
    const rlimit limit{100, 100};
    setrlimit(RLIMIT_FSIZE, &limit);
    _exit(cache.store(keyOf(1), std::string(1000, 'x')) ? 1 : 0);
  };
  EXPECT_EXIT(storeUnderLimit(), testing::ExitedWithCode(0), "");
}

TEST_F(CacheTest, StaysWithinItsCapacityAndSparesOtherFiles) {
  constexpr uint64_t capacity = 64 << 10;
  cache = Cache(directory, capacity);
  const fs::path notes = directory / "a/notes.txt";
  writeFile(notes, "");
  for (int number = 0; number < 500; ++number)
    EXPECT_FALSE(stored(number, std::string(1000, 'x')).empty());
  uint64_t total = 0;
  for (const fs::path &file : filesBelow(directory))
    total += file_size(file);
  EXPECT_LE(total, capacity);
  EXPECT_GT(total, capacity / 2);
  EXPECT_TRUE(exists(notes));
}

TEST_F(CacheTest, ReadersSeeOnlyWholeEntriesWhileOthersWrite) {
  const std::string contents(100'000, 'x');
  const auto race = [&] {
    for (int round = 0; round < 50; ++round) {
      EXPECT_TRUE(cache.store(keyOf(1), contents));
      EXPECT_TRUE(cache.load(keyOf(1)) == contents);
    }
  };
  const std::jthread other(race);
  race();
}

} // namespace
} // namespace crosslane
