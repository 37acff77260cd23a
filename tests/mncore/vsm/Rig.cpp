#include "Rig.h"

namespace crosslane::mncore {

std::string Rig::run(std::string_view text, Launch launch) {
  std::string output;
  launch.dump = launch.print = [&](std::string_view more) { output += more; };
  board.run(*assemble(withNops(text, "test.vsm"), "test.vsm"), launch);
  return output;
}

void Rig::set(std::string_view place, const LongWords &values) {
  run(fmt::format("d set {} {} {:016x}", place, values.size(), fmt::join(values, "")));
}

LongWords Rig::get(std::string_view place, size_t count) {
  const std::string dump = run(fmt::format("d getd {} {}", place, count));
  LongWords values;
  for (size_t at = dump.find("(0x"); at != std::string::npos; at = dump.find("(0x", at + 1))
    values.push_back(std::strtoull(&dump[at + 1], nullptr, 16));
  return values;
}

void Rig::setPes(std::string_view operand, const LongWords &values) {
  const size_t each = values.size() / pesPerL1b;
  std::string text;
  for (unsigned pe = 0; pe < pesPerL1b; ++pe)
    text += fmt::format("d set {}{}m{}p{} {} {:016x}\n", operand, someL1b, pe / 4, pe % 4, each,
                        fmt::join(std::span(values).subspan(pe * each, each), ""));
  run(text);
}

LongWords Rig::getPes(std::string_view operand, size_t countEach) {
  return get(fmt::format("{}{}", operand, someL1b), countEach);
}

LongWords Rig::randomBits(size_t count) {
  LongWords values(count);
  std::ranges::generate(values, std::ref(random));
  return values;
}

uint64_t Rig::awkwardFloat(Precision precision) {
  const unsigned fractionBits = fractionBitsOf(precision);
  const uint64_t top = (uint64_t{1} << (bitsOf(precision) - 1 - fractionBits)) - 1;
  const uint64_t ones = (uint64_t{1} << fractionBits) - 1;
  const std::array<uint64_t, 8> oddExponents = {
      0,       top,     1 + random() % 4, top - 1 - random() % 4,
      top / 4, top / 4, random() % top,   random() % top};
  const uint64_t exponent =
      random() % 6 == 0 ? oddExponents[random() % 8] : top / 2 - 4 + random() % 9;
  const std::array<uint64_t, 4> oddFractions = {0, ones, ones - random() % 64,
                                                random() << (random() % fractionBits)};
  const uint64_t fraction = random() % 3 == 0 ? oddFractions[random() % 4] : random();
  return random() % 2 << (bitsOf(precision) - 1) | exponent << fractionBits | (fraction & ones);
}

LongWords Rig::awkwardFloats(Precision precision, size_t count) {
  LongWords values(count);
  for (LongWord &value : values)
    for (unsigned shift = 0; shift < 64; shift += bitsOf(precision))
      value |= awkwardFloat(precision) << shift;
  return values;
}

std::string errorOf(std::string_view text, const AssemblyOptions &options) {
  try {
    assemble(text, "test.vsm", options);
    return "";
  } catch (const AssemblyError &error) {
    return error.what();
  }
}

uint64_t elementOf(std::span<const LongWord> longWords, unsigned bits, size_t index) {
  return longWords[index * bits / 64] << (index * bits % 64) >> (64 - bits);
}

char letterOf(Precision precision) { return "dfgh"[static_cast<int>(precision)]; }

unsigned fractionBitsOf(Precision precision) {
  return precision == Precision::Double ? 52 : precision == Precision::Half ? 9 : 23;
}

} // namespace crosslane::mncore
