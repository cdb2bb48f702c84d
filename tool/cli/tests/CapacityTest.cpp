//===--- CapacityTest.cpp - Workers under a machine's limits --------------===//

#include "tool/cli/worker/Capacity.h"
#include <gtest/gtest.h>
#include <map>

using namespace llvm;

static unsigned countWith(const std::map<StringRef, StringRef> &Files) {
  vfs::InMemoryFileSystem Disk;
  for (const auto &[Path, Text] : Files)
    Disk.addFile(Path, 0, MemoryBuffer::getMemBuffer(Text));
  return awaitlint::cli::countAffordableWorkers(/*Cores=*/64, Disk);
}

TEST(Capacity, IsTheCoresIfNothingElseIsKnown) {
  EXPECT_EQ(countWith({}), 64U);
  EXPECT_EQ(countWith({{"/proc/self/cgroup", "0::/\n"},
                       {"/sys/fs/cgroup/memory.max", "max\n"},
                       {"/sys/fs/cgroup/cpu.max", "max 100000\n"}}),
            64U);
}

TEST(Capacity, FitsTheAvailableMemory) {
  EXPECT_EQ(countWith({{"/proc/meminfo", "MemTotal: 99999999 kB\n"
                                         "MemAvailable:  6400000 kB\n"}}),
            6U);
  EXPECT_EQ(countWith({{"/proc/meminfo", "MemAvailable: 1000 kB\n"}}), 1U);
}

TEST(Capacity, HeedsTheGroupsAbove) {
  EXPECT_EQ(countWith({{"/proc/self/cgroup", "0::/runner/job\n"},
                       {"/sys/fs/cgroup/runner/job/memory.max", "max\n"},
                       {"/sys/fs/cgroup/runner/memory.max", "8589934592\n"},
                       {"/sys/fs/cgroup/runner/memory.stat",
                        "anon 2147483648\nfile 6000000000\n"}}),
            6U);
  EXPECT_EQ(countWith({{"/proc/self/cgroup", "0::/runner/job\n"},
                       {"/sys/fs/cgroup/cpu.max", "250000 100000\n"}}),
            3U);
}

TEST(Capacity, ReadsTheFirstVersionOfGroups) {
  const StringRef Groups = "5:memory:/docker/1\n3:cpu,cpuacct:/docker/1\n";
  EXPECT_EQ(
      countWith(
          {{"/proc/self/cgroup", Groups},
           {"/sys/fs/cgroup/memory/memory.limit_in_bytes", "4294967296\n"},
           {"/sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n"},
           {"/sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n"}}),
      4U);
  EXPECT_EQ(
      countWith({{"/proc/self/cgroup", Groups},
                 {"/sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "200000\n"},
                 {"/sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n"}}),
      2U);
}
