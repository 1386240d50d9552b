#ifndef __ARCH_RISCV_PAX_THREAD_OWNED_HH__
#define __ARCH_RISCV_PAX_THREAD_OWNED_HH__

#include "base/logging.hh"
#include "base/types.hh"
#include "sim/sim_object.hh"

namespace gem5
{

/** A SimObject that holds architectural state of one hardware thread. */
class ThreadOwned : public SimObject
{
  public:
    using SimObject::SimObject;

    /** Refuses a second thread. */
    void
    claim(ContextID thread)
    {
        if (owner != InvalidContextID && owner != thread)
            fatal("paxsim: threads %d and %d both use %s; give each its own",
                  owner, thread, name());
        owner = thread;
    }

  private:
    ContextID owner = InvalidContextID;
};

} // namespace gem5

#endif // __ARCH_RISCV_PAX_THREAD_OWNED_HH__
