// v_if and its kin. Every arm runs, with the other arms' lanes disabled.
#pragma once

#include "vectors.h"

__CROSSLANE_BEGIN
namespace sfpi {

class __Branch {
public:
  __Branch() : outer(__disabled), done(__disabled) {}
  __Branch(const __Branch &) = delete;
  ~__Branch() { __disabled = outer; }

  void narrow(const __vCond &condition) { __disabled.bits |= ~__Words(condition.holds); }
  void narrow(const vInt &value) { narrow(value != 0); }

  void otherwise() {
    done.bits |= ~__disabled.bits;
    __disabled = done;
  }

private:
  const __vBase outer;
  /// The lanes that no later arm may have.
  __vBase done;
};

} // namespace sfpi
__CROSSLANE_END

// clang-format off
#define v_block { ::sfpi::__Branch __branch;
#define v_and(...) __branch.narrow(__VA_ARGS__)
#define v_endblock }
#define v_if(...) v_block v_and(__VA_ARGS__);
#define v_else __branch.otherwise();
#define v_elseif(...) v_else v_and(__VA_ARGS__);
#define v_endif }
// clang-format on
