#include "process.hh"

#include <algorithm>

#include "fault.hh"
#include "parameters.hh"

namespace model
{
namespace
{

constexpr uint64_t StackBytes = 8 << 20;
constexpr uint64_t PageBytes = Memory::PageBytes;

template <class T>
T
field(const std::string &image, uint64_t offset)
{
    if (offset > image.size() || image.size() - offset < sizeof(T))
        throw BadInput{"the ELF file is cut short; build it again"};
    T value;
    std::memcpy(&value, image.data() + offset, sizeof value);
    return value;
}

} // namespace

Process::Process(Memory &memory, const std::string &elfPath,
                 const std::vector<std::string> &argv, std::FILE *output,
                 std::FILE *errors)
    : memory(memory), output(output), errors(errors)
{
    constexpr uint16_t Executable = 2, RiscV = 243;
    const std::string image = readFile(elfPath);
    if (image.compare(0, 4, "\177ELF") != 0)
        throw BadInput{"not an ELF file; give a linked RISC-V program"};
    if (field<uint16_t>(image, 18) != RiscV)
        throw BadInput{"the ELF file is not for RISC-V; use a cross compiler"};
    if (field<uint16_t>(image, 16) != Executable)
        throw BadInput{"not a static executable; link it with -static"};
    xlen = field<uint8_t>(image, 4) == 1 ? 32 : 64;
    if (xlen == 32)
        loadSegments<uint32_t>(image);
    else
        loadSegments<uint64_t>(image);
    buildStack(argv);
}

/** The offsets are those of the ELF header and of a program header. */
template <class Word>
void
Process::loadSegments(const std::string &image)
{
    constexpr uint32_t Loadable = 1, Interpreter = 3;
    constexpr uint64_t W = sizeof(Word);
    entry = field<Word>(image, 24);
    const uint64_t table = field<Word>(image, 24 + W);
    const uint64_t headerBytes = field<uint16_t>(image, 30 + 3 * W);
    const uint64_t headers = field<uint16_t>(image, 32 + 3 * W);
    for (uint64_t index = 0; index < headers; index++) {
        const uint64_t header = table + index * headerBytes;
        const auto type = field<uint32_t>(image, header);
        if (type == Interpreter)
            throw BadInput{"not a static executable; link it with -static"};
        const uint64_t offset = field<Word>(image, header + W);
        const uint64_t start = field<Word>(image, header + 3 * W);
        const uint64_t fileBytes = field<Word>(image, header + 4 * W);
        const uint64_t bytes = field<Word>(image, header + 5 * W);
        if (type != Loadable || bytes == 0)
            continue;
        if (fileBytes > bytes || start + bytes < start)
            throw BadInput{
                "the ELF file has a damaged segment; build it again"};
        if (fileBytes != 0 &&
            (offset > image.size() || image.size() - offset < fileBytes))
            throw BadInput{"the ELF file is cut short; build it again"};
        memory.addFixedRegion(start, bytes);
        if (fileBytes != 0)
            memory.write(start, image.data() + offset, fileBytes);
        programBreak = std::max(programBreak, start + bytes);
    }
    programBreak = (programBreak + PageBytes - 1) / PageBytes * PageBytes;
    memory.allocateFramesFrom(programBreak);
}

/** Sized as gem5's is, so that the stack falls in the same cache lines. */
void
Process::buildStack(const std::vector<std::string> &argv)
{
    constexpr uint64_t RandomBytes = 16, AuxiliaryWords = 16;
    const uint64_t wordBytes = xlen / 8;
    const uint64_t top = (uint64_t{1} << (xlen - 1)) - 1;
    memory.addRegion(top - StackBytes + 1, StackBytes);

    std::vector<uint64_t> words{argv.size()};
    uint64_t bottom = top - RandomBytes;
    for (const std::string &argument : argv) {
        bottom -= argument.size() + 1;
        memory.write(bottom, argument.c_str(), argument.size() + 1);
        words.push_back(bottom);
    }
    // Zeros end argv, the environment and the auxiliary vector.
    words.resize(words.size() + 2 + AuxiliaryWords);
    bottom = (bottom & -wordBytes) - words.size() * wordBytes;
    stackPointer = bottom & -(2 * wordBytes);
    for (size_t index = 0; index < words.size(); index++) {
        memory.write(stackPointer + index * wordBytes, &words[index],
                     wordBytes);
    }
}

int64_t
Process::systemCall(uint64_t number, uint64_t a0, uint64_t a1, uint64_t a2)
{
    enum
    {
        Close = 57,
        Read = 63,
        Write = 64,
        Exit = 93,
        ExitGroup = 94,
        Brk = 214
    };
    constexpr int64_t BadDescriptor = -9;
    switch (number) {
    case Close:
        return a0 <= 2 ? 0 : BadDescriptor;
    case Read:
        return a0 == 0 ? readInput(a1, a2) : BadDescriptor;
    case Write:
        if (a0 != 1 && a0 != 2)
            return BadDescriptor;
        return writeOutput(a0 == 1 ? output : errors, a1, a2);
    case Exit:
    case ExitGroup:
        exitCode = a0 & 0xff;
        return 0;
    case Brk:
        return moveBreak(a0);
    default:
        throw Fault{"syscall", std::to_string(number)};
    }
}

void
Process::hostRequest(uint64_t value, uint64_t pc)
{
    // An even value points to a system call, and the top bits name a device.
    if (value % 2 == 0 || value >> 48)
        throw Fault{"tohost", hex(value), pc};
    exitCode = uint32_t(value) >> 1;
}

int64_t
Process::readInput(uint64_t address, uint64_t bytes)
{
    char chunk[PageBytes];
    uint64_t done = 0;
    while (const size_t got = std::fread(
               chunk, 1, std::min(bytes - done, PageBytes), stdin)) {
        memory.write(address + done, chunk, got);
        done += got;
    }
    return done;
}

int64_t
Process::writeOutput(std::FILE *stream, uint64_t address, uint64_t bytes)
{
    char chunk[PageBytes];
    for (uint64_t done = 0; done < bytes; done += PageBytes) {
        const uint64_t part = std::min(bytes - done, PageBytes);
        memory.read(address + done, chunk, part);
        std::fwrite(chunk, 1, part, stream);
    }
    return bytes;
}

uint64_t
Process::moveBreak(uint64_t address)
{
    if (address > programBreak)
        memory.addRegion(programBreak, address - programBreak);
    if (address != 0)
        programBreak = address;
    return programBreak;
}

} // namespace model
