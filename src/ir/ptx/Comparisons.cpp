#include "ir/ptx/Instructions.h"

using namespace llvm;

namespace crosslane::ptx {
namespace {

using enum CmpInst::Predicate;

struct Relation {
  StringLiteral name;
  CmpInst::Predicate ofReals;
  CmpInst::Predicate ofUnsigned = BAD_ICMP_PREDICATE;
};

constexpr Relation relations[] = {
    {"eq", FCMP_OEQ, ICMP_EQ},  {"ne", FCMP_ONE, ICMP_NE},  {"lt", FCMP_OLT, ICMP_ULT},
    {"le", FCMP_OLE, ICMP_ULE}, {"gt", FCMP_OGT, ICMP_UGT}, {"ge", FCMP_OGE, ICMP_UGE},
    {"lo", FCMP_OLT, ICMP_ULT}, {"ls", FCMP_OLE, ICMP_ULE}, {"hi", FCMP_OGT, ICMP_UGT},
    {"hs", FCMP_OGE, ICMP_UGE}, {"equ", FCMP_UEQ},          {"neu", FCMP_UNE},
    {"ltu", FCMP_ULT},          {"leu", FCMP_ULE},          {"gtu", FCMP_UGT},
    {"geu", FCMP_UGE},          {"num", FCMP_ORD},          {"nan", FCMP_UNO}};

/// One answer for each element.
SmallVector<Value *> compare(Site &site, DataType type) {
  const Relation *relation = find_if(relations, [&](const Relation &row) {
    return (type.isReal() || row.ofUnsigned != BAD_ICMP_PREDICATE) && site.take(row.name);
  });
  if (relation == std::end(relations))
    site.refuse("no relation for its type");
  const bool flushes = site.take("ftz");
  const CmpInst::Predicate ofIntegers =
      type.isSigned() ? ICmpInst::getSignedPredicate(relation->ofUnsigned) : relation->ofUnsigned;
  SmallVector<Value *> answers;
  for (unsigned element = 0; element < type.elements; ++element) {
    const auto side = [&](size_t index) {
      Value *bits = site.field(site.read(index, type), element, type.bits);
      Value *value = type.isReal() ? site.toReal(bits, type) : bits;
      return flushes && type.isReal() ? site.flushSubnormal(value, type) : value;
    };
    answers.push_back(
        site.CreateCmp(type.isReal() ? relation->ofReals : ofIntegers, side(1), side(2)));
  }
  return answers;
}

void combineWithPredicate(Site &site, MutableArrayRef<Value *> answers) {
  const StringRef logic = site.takeOneOf("and or xor");
  if (logic.empty())
    return;
  const auto operation = logic == "and"  ? Instruction::And
                         : logic == "or" ? Instruction::Or
                                         : Instruction::Xor;
  for (Value *&answer : answers)
    answer = site.CreateBinOp(operation, answer, site.read(3, predicate));
}

void setPredicate(Site &site) {
  SmallVector<Value *> answers = compare(site, site.takeType());
  if (answers.size() == 1)
    answers.push_back(site.CreateNot(answers.front()));
  combineWithPredicate(site, answers);
  const Operand &target = site.operand(0);
  for (const auto &[place, answer] :
       zip(target.parts.empty() ? ArrayRef(target) : ArrayRef(target.parts), answers))
    site.write(place, answer);
}

void setValue(Site &site) {
  const DataType target = site.takeType();
  SmallVector<Value *> answers = compare(site, site.takeType());
  combineWithPredicate(site, answers);
  Type *element = site.getIntNTy(target.totalBits() / answers.size());
  for (Value *&answer : answers)
    answer = target.isReal() ? site.fromReal(site.CreateUIToFP(answer, site.getFloatTy()), target)
                             : site.CreateSExt(answer, element);
  site.write(0, site.join(answers));
}

void choose(Site &site) {
  const DataType type = site.takeType();
  Value *condition = nullptr;
  if (site.statement.name == "selp") {
    condition = site.read(3, predicate);
  } else if (const DataType tested = site.takeType(); tested.isReal()) {
    if (tested.bits != 32)
      site.refuse("a test of that type");
    Value *real = site.toReal(site.read(3, tested), tested);
    condition = site.CreateFCmpOGE(site.take("ftz") ? site.flushSubnormal(real, tested) : real,
                                   ConstantFP::get(real->getType(), 0));
  } else {
    condition = site.CreateIsNotNeg(site.read(3, tested));
  }
  site.write(0, site.CreateSelect(condition, site.read(1, type), site.read(2, type)));
}

constexpr InstructionRow rows[] = {
    {"setp", setPredicate, PTX_INTEGERS PTX_REALS},
    {"set", setValue, PTX_INTEGERS PTX_REALS},
    {"selp slct", choose, PTX_INTEGERS PTX_REALS},
};

} // namespace

InstructionTable comparisonInstructions() { return rows; }

} // namespace crosslane::ptx
