#include "ir/ptx/Translate.h"

#include "ir/ptx/Instructions.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace crosslane::ptx {
namespace {

/// A bound on a declaration such as `r<100>`.
constexpr uint64_t mostRegisters = 1 << 16;
/// Bounds on the instructions of a function that is inlined, and of the kernel that takes it.
constexpr unsigned largestInlined = 1 << 16;
constexpr unsigned largestKernel = 1 << 20;

const InlineAsm &assemblyOf(const CallInst &call) {
  return *cast<InlineAsm>(call.getCalledOperand());
}

const InstructionRow *findIn(InstructionTable table, StringRef opcode) {
  const InstructionRow *row = find_if(table, [&](const InstructionRow &each) {
    return is_contained(split(each.opcodes, ' '), opcode);
  });
  return row == table.end() ? nullptr : row;
}

void requireTypes(const Statement &statement, const InstructionRow &row) {
  for (const StringRef modifier : statement.modifiers)
    if (DataType::named(modifier) && !is_contained(split(row.types, ' '), modifier))
      throw Untranslatable("'" + statement.name + "' with '." + modifier + "'");
}

const InstructionRow &rowFor(const Statement &statement) {
  const bool isReal = any_of(statement.modifiers, [](StringRef modifier) {
    return DataType::named(modifier).value_or(word).isReal();
  });
  for (const InstructionTable table :
       {isReal ? realInstructions() : InstructionTable(), integerInstructions(), bitInstructions(),
        videoInstructions(), comparisonInstructions(), conversionInstructions(),
        memoryInstructions(), threadInstructions(), matrixInstructions()})
    if (const InstructionRow *row = findIn(table, statement.name)) {
      requireTypes(statement, *row);
      return *row;
    }
  throw Untranslatable("'" + statement.name + "'");
}

/// Statements may share registers and braces, so one of these serves a whole function.
class Translator {
public:
  explicit Translator(Function &function) : function(function) {}

  void translate(CallInst &call) {
    end = &call;
    const std::vector<Statement> statements = parse(assemblyOf(call).getAsmString());
    const SmallVector<AllocaInst *> outputs = bindOperands(call);
    for (const Statement &statement : statements)
      translate(statement);
    for (const auto &[name, block] : labels)
      if (!block->getTerminator())
        throw Untranslatable("a branch to '" + name + "', which is not in the same statement");
    labels.clear();

    IRBuilder<> builder(&call);
    Value *result = outputs.size() > 1 ? PoisonValue::get(call.getType()) : nullptr;
    for (const auto &[index, output] : enumerate(outputs)) {
      Value *value = builder.CreateLoad(output->getAllocatedType(), output);
      result = outputs.size() > 1 ? builder.CreateInsertValue(result, value, index) : value;
    }
    if (result)
      call.replaceAllUsesWith(result);
    call.eraseFromParent();
  }

private:
  AllocaInst *makeRegister(Type *type) {
    IRBuilder<> builder(&*function.getEntryBlock().begin());
    AllocaInst *storage = builder.CreateAlloca(type);
    builder.SetInsertPointPastAllocas(&function);
    builder.CreateStore(Constant::getNullValue(type), storage);
    return storage;
  }

  /// Gives the outputs.
  SmallVector<AllocaInst *> bindOperands(CallInst &call) {
    IRBuilder<> builder(&call);
    SmallVector<AllocaInst *> outputs;
    Registers &bound = scopes.front();
    bound.clear();
    constants.clear();
    unsigned argument = 0;
    for (const auto &[index, constraint] : enumerate(assemblyOf(call).ParseConstraints())) {
      const std::string name = "$" + std::to_string(index);
      if (constraint.isIndirect)
        throw Untranslatable("an operand in memory");
      if (constraint.Type == InlineAsm::isOutput) {
        Type *type = call.getType();
        bound[name] = outputs.emplace_back(
            makeRegister(type->isStructTy() ? type->getStructElementType(index) : type));
      } else if (constraint.Type == InlineAsm::isInput) {
        Value *input = call.getArgOperand(argument++);
        unsigned tied = 0;
        const bool isTied = to_integer(constraint.Codes.front(), tied, 10);
        AllocaInst *storage = bound[name] = isTied ? outputs[tied] : makeRegister(input->getType());
        builder.CreateStore(input, storage);
        if (const auto *constant = dyn_cast<ConstantInt>(input); constant && !isTied)
          constants[name] = constant->getSExtValue();
      }
    }
    return outputs;
  }

  void declare(const Statement &statement) {
    if (statement.name == "pragma")
      return;
    Site site(statement, scopes, end);
    if (statement.name != "reg")
      throw Untranslatable("'." + statement.name + "'");
    Type *type = site.getIntNTy(site.takeType().totalBits());
    site.finish();
    for (const Operand &each : statement.operands) {
      if (each.bits > mostRegisters)
        site.refuse("more than " + Twine(mostRegisters) + " registers");
      if (each.bits == 0)
        scopes.back()[each.name] = makeRegister(type);
      for (uint64_t index = 0; index < each.bits; ++index)
        scopes.back()[(each.name + Twine(index)).str()] = makeRegister(type);
    }
  }

  BasicBlock *labelled(StringRef name) {
    BasicBlock *&block = labels[name];
    if (!block)
      block = BasicBlock::Create(function.getContext(), "", &function);
    return block;
  }

  void placeLabel(StringRef name) {
    BasicBlock *block = labelled(name);
    if (block->getTerminator())
      throw Untranslatable("a second label '" + name + "'");
    BasicBlock *before = end->getParent();
    BranchInst::Create(before->splitBasicBlock(end), block);
    before->getTerminator()->setSuccessor(0, block);
  }

  void execute(Statement statement) {
    // An instruction may need to know a size that was passed with the constraint "n".
    for (Operand &operand : statement.operands)
      if (const auto known = constants.find(operand.name);
          known != constants.end() && statement.name == "cp")
        operand = {.kind = Operand::Kind::Integer, .bits = static_cast<uint64_t>(known->second)};
    Site site(statement, scopes, end);
    Value *guard = statement.guard ? site.read(*statement.guard, predicate) : nullptr;
    if (statement.name == "bra") {
      BasicBlock *before = end->getParent();
      BasicBlock *after = before->splitBasicBlock(end);
      ReplaceInstWithInst(before->getTerminator(),
                          BranchInst::Create(labelled(site.operand(0).name), after,
                                             guard ? guard : site.getTrue()));
      return;
    }
    if (guard)
      site.SetInsertPoint(SplitBlockAndInsertIfThen(guard, end->getIterator(), false));
    rowFor(statement).lower(site);
    site.finish();
  }

  void translate(const Statement &statement) {
    using enum Statement::Kind;
    if (statement.kind == OpenScope)
      scopes.emplace_back();
    else if (statement.kind == CloseScope && scopes.size() > outerScopes)
      scopes.pop_back();
    else if (statement.kind == Directive)
      declare(statement);
    else if (statement.kind == Label)
      placeLabel(statement.name);
    else if (statement.kind == Instruction)
      execute(statement);
  }

  /// The operands, and the function's own registers.
  static constexpr size_t outerScopes = 2;

  Function &function;
  /// Code goes before it.
  llvm::Instruction *end = nullptr;
  std::vector<Registers> scopes{outerScopes};
  StringMap<int64_t> constants;
  StringMap<BasicBlock *> labels;
};

/// Inlines into the kernel every function that uses the symbol, and gives the uses there.
SmallVector<Instruction *> gatherUses(Function &kernel, GlobalValue &symbol) {
  SetVector<Value *> users(from_range, ArrayRef<Value *>{&symbol});
  for (size_t index = 0; index < users.size(); ++index)
    for (User *user : users[index]->users())
      if (auto *instruction = dyn_cast<Instruction>(user))
        users.insert(instruction->getFunction());
  // Without recursion, no chain of calls is longer than this.
  for (size_t depth = 0; depth <= users.size(); ++depth) {
    SmallVector<CallInst *> calls;
    SmallVector<Instruction *> uses;
    for (Instruction &instruction : instructions(kernel))
      if (is_contained(instruction.operand_values(), &symbol))
        uses.push_back(&instruction);
      else if (auto *call = dyn_cast<CallInst>(&instruction);
               call && users.contains(call->getCalledOperand()))
        calls.push_back(call);
    if (calls.empty())
      return uses;
    for (CallInst *call : calls) {
      InlineFunctionInfo unused;
      if (call->getCalledFunction()->getInstructionCount() > largestInlined ||
          kernel.getInstructionCount() > largestKernel ||
          !InlineFunction(*call, unused).isSuccess())
        throw Untranslatable("a carry or 'exit' in a function that cannot be inlined");
    }
  }
  throw Untranslatable("a carry or 'exit' in a recursive function");
}

void settleThreadState(Function &kernel) {
  Module &module = *kernel.getParent();
  if (GlobalVariable *carry = module.getNamedGlobal(carryVariable)) {
    const SmallVector<Instruction *> uses = gatherUses(kernel, *carry);
    IRBuilder<> builder(&*kernel.getEntryBlock().begin());
    Value *own = builder.CreateAlloca(carry->getValueType());
    builder.SetInsertPointPastAllocas(&kernel);
    builder.CreateStore(builder.getFalse(), own);
    for (Instruction *use : uses)
      use->replaceUsesOfWith(carry, own);
  }
  if (Function *exit = module.getFunction(exitFunction)) {
    for (Instruction *use : gatherUses(kernel, *exit)) {
      BasicBlock *block = use->getParent();
      block->splitBasicBlock(use->getNextNode());
      ReplaceInstWithInst(block->getTerminator(), ReturnInst::Create(kernel.getContext()));
      use->eraseFromParent();
    }
    removeUnreachableBlocks(kernel);
  }
}

} // namespace

bool isInlinePtx(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  return call && call->isInlineAsm() && !assemblyOf(*call).getAsmString().trim().empty();
}

std::string findObstacle(const CallInst &assembly) try {
  for (const Statement &statement : parse(assemblyOf(assembly).getAsmString()))
    if (statement.kind == Statement::Kind::Instruction && statement.name != "bra")
      rowFor(statement);
  return "";
} catch (const Untranslatable &obstacle) {
  return obstacle.what();
}

std::optional<Refusal> translateInlinePtx(Function &kernel) {
  const Instruction *where = nullptr;
  try {
    for (Function &function : *kernel.getParent()) {
      SmallVector<CallInst *> calls;
      for (Instruction &instruction : instructions(function))
        if (isInlinePtx(instruction))
          calls.push_back(cast<CallInst>(&instruction));
      Translator translator(function);
      for (CallInst *call : calls) {
        where = call;
        translator.translate(*call);
      }
    }
    where = nullptr;
    settleThreadState(kernel);
  } catch (const Untranslatable &obstacle) {
    return Refusal{where, obstacle.what()};
  }
  return std::nullopt;
}

} // namespace crosslane::ptx
