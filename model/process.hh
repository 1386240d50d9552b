#ifndef PAXSIM_MODEL_PROCESS_HH
#define PAXSIM_MODEL_PROCESS_HH

#include <cstdio>
#include <optional>
#include <string>
#include <vector>

#include "memory.hh"

namespace model
{

/** A static ELF in memory, with the little of Linux that it may call. */
class Process
{
  public:
    /** The guest's standard input is the model's own. */
    Process(Memory &memory, const std::string &elfPath,
            const std::vector<std::string> &argv, std::FILE *output,
            std::FILE *errors);

    /** Takes a7 and a0 to a2, and returns a0. */
    int64_t systemCall(uint64_t number, uint64_t a0, uint64_t a1, uint64_t a2);

    /** Serves a value that the guest wrote to tohost, as Spike does. */
    void hostRequest(uint64_t value, uint64_t pc);

    unsigned xlen = 0;
    uint64_t entry = 0;
    uint64_t stackPointer = 0;
    std::optional<int> exitCode;

  private:
    template <class Word>
    void loadSegments(const std::string &image);
    void buildStack(const std::vector<std::string> &argv);

    int64_t readInput(uint64_t address, uint64_t bytes);
    int64_t writeOutput(std::FILE *stream, uint64_t address, uint64_t bytes);
    uint64_t moveBreak(uint64_t address);

    Memory &memory;
    std::FILE *const output, *const errors;
    uint64_t programBreak = 0;
};

} // namespace model

#endif
