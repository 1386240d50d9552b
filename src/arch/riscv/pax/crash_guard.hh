// Survives a crash in a plug-in's semantics. The engine can then name the
// instruction, or go on if O3 ran it on a wrong path.

#ifndef __ARCH_RISCV_PAX_CRASH_GUARD_HH__
#define __ARCH_RISCV_PAX_CRASH_GUARD_HH__

#include <csetjmp>
#include <csignal>
#include <optional>

namespace pax
{

/** While `running` is set, a fatal signal jumps to `landing`. */
struct CrashGuard
{
    static inline thread_local const void *volatile running = nullptr;
    static inline thread_local sigjmp_buf landing;

    /** Other crashes still reach the handlers that were there before. */
    static void
    install()
    {
        [[maybe_unused]] static const bool once = (takeSignals(), true);
    }

  private:
    static inline struct sigaction earlier[NSIG];

    static void
    takeSignals()
    {
        // Endless recursion leaves no room on the usual stack.
        static char room[1 << 18];
        stack_t stack = {};
        stack.ss_sp = room;
        stack.ss_size = sizeof room;
        sigaltstack(&stack, nullptr);

        struct sigaction action = {};
        action.sa_handler = onSignal;
        action.sa_flags = SA_NODEFER | SA_ONSTACK;
        for (int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT})
            sigaction(signal, &action, &earlier[signal]);
    }

    static void
    onSignal(int signal)
    {
        if (running)
            siglongjmp(landing, 1);
        sigaction(signal, &earlier[signal], nullptr);
        std::raise(signal);
    }
};

/** routine(arguments...), or nothing if that crashes. */
template <typename Routine, typename... Arguments>
auto
callGuarded(Routine routine, Arguments... arguments)
    -> std::optional<decltype(routine(arguments...))>
{
    CrashGuard::install();
    if (sigsetjmp(CrashGuard::landing, 0) != 0) {
        CrashGuard::running = nullptr;
        return std::nullopt;
    }
    CrashGuard::running = &routine;
    const auto results = routine(arguments...);
    CrashGuard::running = nullptr;
    return results;
}

} // namespace pax

#endif // __ARCH_RISCV_PAX_CRASH_GUARD_HH__
