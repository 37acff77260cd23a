#include "tools/report/Launcher.h"

#include <cstdlib>
#include <unistd.h>

namespace crosslane::reports {
namespace {

constexpr const char *rankVariables[] = {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK",
                                         "SLURM_PROCID"};
constexpr const char *jobVariables[] = {"PMIX_NAMESPACE", "OMPI_MCA_ess_base_jobid", "PMI_JOBID",
                                        "SLURM_JOB_ID", "SLURM_STEP_ID"};

std::string jobName() {
  std::string name;
  for (const char *variable : jobVariables)
    if (const char *value = std::getenv(variable))
      name += (name.empty() ? "" : "/") + std::string(value);
  // MPICH names no job, but one process of its own starts all the ranks of a host.
  return name.empty() ? std::to_string(getppid()) : name;
}

} // namespace

std::optional<Rank> rankInLauncher() {
  for (const char *variable : rankVariables)
    if (const char *value = std::getenv(variable))
      return Rank{jobName(), std::strtoull(value, nullptr, 10)};
  return std::nullopt;
}

} // namespace crosslane::reports
