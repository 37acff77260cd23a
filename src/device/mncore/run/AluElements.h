// What the ALU does to one element. Each is a struct of its options, whose call has no branches.
#pragma once

#include "device/mncore/Inferred.h"
#include "device/mncore/numbers/Formats.h"

namespace crosslane::mncore {

/// `Format` gives the width of integers too.
template <typename Format> struct AluElements {
  using Lane = Format::Lane;
  using Signed = Format::Signed;

  static constexpr Lane bits = Format::bits;
  static constexpr Lane sign = Format::sign;
  static constexpr Lane ones = sign | (sign - 1);

  struct Outcome {
    Lane value;
    bool flag;
  };

  static Outcome flaggingZero(Lane value) { return {value & ones, (value & ones) == 0}; }
  static Lane choose(bool condition, Lane ifSo, Lane ifNot) { return condition ? ifSo : ifNot; }

  /// A subtraction adds the complement and one. `inc` and `dec` have zeros for y.
  struct Sum {
    bool subtracts;
    bool carriesIn;
    bool isUnsigned;

    Outcome operator()(Lane x, Lane y) const {
      const Lane term = subtracts ? ~y : y;
      const Lane sum = (x + term + carriesIn) & ones;
      const Lane carries = (x & term) | ((x | term) & ~sum);
      const Lane overflows = subtracts ? ~carries : carries;
      return {sum, ((isUnsigned ? overflows : sum) & sign) == 0};
    }
  };

  /// Each option is all ones or zero.
  struct Bitwise {
    Lane ifNeither;
    Lane ifOne;
    Lane ifBoth;

    Outcome operator()(Lane x, Lane y) const {
      return flaggingZero((~(x | y) & ifNeither) | ((x ^ y) & ifOne) | (x & y & ifBoth));
    }
  };

  struct LogicalNot {
    Outcome operator()(Lane x, Lane) const { return flaggingZero(x == 0); }
  };

  struct ShiftLeft {
    Outcome operator()(Lane x, Lane y) const {
      return flaggingZero(choose(y & bits, 0, x << (y % bits)));
    }
  };

  struct ShiftRight {
    bool isUnsigned;

    Outcome operator()(Lane x, Lane y) const {
      const Lane fill = !isUnsigned && (x & sign) ? ones : 0;
      return flaggingZero(choose(y & bits, 0, (x ^ fill) >> (y % bits)) ^ fill);
    }
  };

  struct Rotate {
    bool isLeft;

    Outcome operator()(Lane x, Lane y) const {
      const Lane count = (isLeft ? y : -y) % bits;
      return flaggingZero(x << count | x >> (-count % bits));
    }
  };

  struct PackBit {
    Outcome operator()(Lane x, Lane y) const {
      return {(x << 1 | y >> (bits - 1)) & ones, (y & sign) == 0};
    }
  };

  struct IntegerExtreme {
    bool isMax;
    bool isUnsigned;

    Outcome operator()(Lane x, Lane y) const {
      const Lane order = (isUnsigned ? 0 : sign) ^ (isMax ? 0 : ones);
      const bool takesX = (x ^ order) >= (y ^ order);
      return {takesX ? x : y, takesX};
    }
  };

  struct FloatExtreme {
    bool isMax;

    Outcome operator()(Lane x, Lane y) const {
      const Signed order = isMax ? 0 : -1;
      const bool takesX = Format::exponentOf(x | y) == 0 ||
                          (Format::rankOf(x) ^ order) >= (Format::rankOf(y) ^ order);
      return {takesX ? x : y, takesX};
    }
  };

  struct ReciprocalRoot {
    Outcome operator()(Lane x, Lane) const {
      const Lane exponent = Format::exponentOf(x);
      const Lane fraction =
          inferred::reciprocalRootFractions[(x >> (Format::fractionBits - 4)) % 32];
      const Lane halved = (3 * Format::bias - 1) / 2 - (exponent + 1) / 2;
      return {halved << Format::fractionBits | fraction << (Format::fractionBits - 5),
              (x & sign) == 0};
    }
  };

  struct Floor {
    Outcome operator()(Lane x, Lane) const {
      const Signed power = Format::exponentOf(x) - Format::bias;
      const Lane belowPoint =
          (Format::hiddenBit - 1) >> std::clamp<Signed>(power, 0, Format::fractionBits);
      const Lane large = (x + choose(x & sign, belowPoint, 0)) & ~belowPoint;
      const Lane small =
          (x & sign) | choose((x & sign) && Format::exponentOf(x) != 0, Format::one, 0);
      return {power < 0 ? small : large, false};
    }
  };

  struct ToInteger {
    bool isUnsigned;

    Outcome operator()(Lane x, Lane) const {
      const Signed power = Format::exponentOf(x) - Format::bias;
      const Lane atTop = (Format::hiddenBit | Format::fractionOf(x))
                         << (bits - 1 - Format::fractionBits);
      const Lane whole =
          choose(power < 0, 0, atTop >> (bits - 1 - std::clamp<Signed>(power, 0, bits - 1)));
      const bool isNegative = !isUnsigned && (x & sign);
      const Lane limit =
          isUnsigned ? ones : sign - 1 + choose(isNegative, inferred::negativeSaturationExcess, 0);
      const Lane magnitude = power >= Signed{bits} ? limit : std::min(whole, limit);
      return {(isNegative ? -magnitude : magnitude) & ones, false};
    }
  };

  struct Relu {
    unsigned bit;

    Outcome operator()(Lane x, Lane y) const {
      const bool passes = (x & (sign >> bit)) == 0;
      return {passes ? y : sign, passes};
    }
  };

  struct LeakyRelu {
    Lane halvings;

    Outcome operator()(Lane x, Lane y) const {
      const Lane exponent = Format::exponentOf(y);
      const bool stays =
          (x & sign) == 0 || (inferred::leakKeepsInfinity && exponent == Format::topExponent);
      const Lane smaller = choose(exponent <= halvings, sign, y - halvings * Format::hiddenBit);
      return {stays ? y : smaller, (x & sign) == 0};
    }
  };

  struct InverseLeakyRelu {
    Outcome operator()(Lane x, Lane y) const {
      const bool stays = (x & sign) == 0 || Format::exponentOf(y) == Format::topExponent;
      return {stays ? y : y + Format::hiddenBit, (x & sign) == 0};
    }
  };
};

} // namespace crosslane::mncore
