#ifndef __CPU_MONITOR_RECORD_FILE_HH__
#define __CPU_MONITOR_RECORD_FILE_HH__

#include <array>
#include <cstdint>
#include <fstream>
#include <string>

#include "base/logging.hh"
#include "base/output.hh"
#include "sim/core.hh"

namespace gem5
{

/** A file in the output folder, of records of three 64-bit numbers. */
class RecordFile
{
  public:
    explicit RecordFile(const std::string &name)
        : path(simout.resolve(name)), stream(path, std::ios::binary)
    {
        registerExitCallback([this] { flush(); });
    }

    void
    write(const std::array<uint64_t, 3> &record)
    {
        stream.write(reinterpret_cast<const char *>(&record), sizeof record);
    }

    void
    flush()
    {
        fatal_if(!stream.flush(), "paxsim: cannot write %s", path);
    }

  private:
    const std::string path;
    std::ofstream stream;
};

} // namespace gem5

#endif // __CPU_MONITOR_RECORD_FILE_HH__
