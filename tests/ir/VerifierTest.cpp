#include "ir/Verifier.h"

#include <gmock/gmock.h>
#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/SourceMgr.h>

namespace crosslane {
namespace {

using testing::HasSubstr;

constexpr const char *kernelTarget = R"(
  target triple = "nvptx64-nvidia-cuda"
  target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
)";

std::string breachesOf(const std::string &text, const UnitSignature &signature = {},
                       const std::string &target = kernelTarget) {
  llvm::LLVMContext context;
  llvm::SMDiagnostic syntax;
  const auto module = llvm::parseAssemblyString(target + text, syntax, context);
  if (!module)
    return "the test does not parse: " + syntax.getMessage().str();
  return toString(verifyKernelIr(*module, signature));
}

std::string function(const std::string &body) {
  return "define void @f(ptr %p, i32 %n, float %x) {\n" + body + "\n ret void }\n";
}

constexpr const char *kernel = R"(
  @count = addrspace(1) global i32 0
  @tile = addrspace(3) global [8 x float] undef
  @dynamic = external addrspace(3) global [0 x i8]
  declare i32 @crosslane.thread.index(i32)
  declare float @crosslane.math.exp.f32(float)
  define ptx_kernel void @k(ptr %p, ptr byval({i8, double}) %s) {
    %i = call i32 @crosslane.thread.index(i32 2)
    %e = call float @crosslane.math.exp.f32(float 1.0)
    %r = call float @llvm.sqrt.f32(float %e)
    fence syncscope("block") seq_cst
    ret void
  })";

UnitSignature kernelSignature() {
  return {.kernels = {{.name = "k",
                       .arguments = {{"p", "", ArgumentKind::Buffer, 0, 8},
                                     {"s", "", ArgumentKind::Value, 8, 16}},
                       .argumentBytes = 24}},
          .globals = {{"count", GlobalKind::Device, 4}}};
}

TEST(Verifier, AcceptsAUnitThatKeepsTheContract) {
  EXPECT_EQ(breachesOf(kernel, kernelSignature()), "");
}

TEST(Verifier, NamesEachBreachInTheCode) {
  const std::pair<std::string, const char *> cases[] = {
      {function("%a = add i32 %b, 1\n %b = add i32 %n, 1"), "does not dominate"},
      {function("%a = call float @llvm.exp.f32(float %x)"), "'llvm.exp.f32' needs a library"},
      {function("%a = frem float %x, %x"), "frem"},
      {function("%a = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()"), "belongs to one target"},
      {function(R"(call void asm "exit;", ""())"), "inline assembly"},
      {function("%a = alloca i32, addrspace(5)"), "alloca that is not generic"},
      {function("%a = addrspacecast ptr %p to ptr addrspace(7)"), "unknown address space"},
      {function(R"(fence syncscope("cluster") seq_cst)"), "unknown synchronisation scope"},
      {"declare i32 @crosslane.grid.size(i32)\n" +
           function("call i32 @crosslane.grid.size(i32 %n)"),
       "not a constant from 0 to 2"},
      {"declare void @crosslane.barrier()\n" + function("store ptr @crosslane.barrier, ptr %p"),
       "not called directly"},
      {"declare i32 @crosslane.barrier()", "wrong type"},
      {"define void @crosslane.trap() { unreachable }", "has a body"},
      {"declare void @crosslane.teleport()", "is no operation"},
      {"declare void @crosslane.lockstep()", "is no operation"},
      {"declare float @crosslane.math.exp(float)", "names no precision"},
      {"@s = addrspace(3) global i32 1", "has an initialiser"},
      {"@t = thread_local constant i32 1", "belongs to one thread"},
  };
  for (const auto &[text, breach] : cases)
    EXPECT_THAT(breachesOf(text), HasSubstr(breach)) << text;
}

TEST(Verifier, NamesEachDisagreementWithTheSignature) {
  const std::pair<void (*)(UnitSignature &), const char *> cases[] = {
      {[](UnitSignature &unit) { unit.warpSize = 48; }, "not a warp size"},
      {[](UnitSignature &unit) { unit.kernels.clear(); }, "kernel that the signature lacks"},
      {[](UnitSignature &unit) { unit.kernels[0].name = "count"; }, "is no kernel"},
      {[](UnitSignature &unit) { unit.kernels[0].arguments.pop_back(); }, "number of arguments"},
      {[](UnitSignature &unit) { unit.kernels[0].arguments[1].size = 9; }, "wrong size"},
      {[](UnitSignature &unit) { unit.kernels[0].arguments[1].offset = 4; }, "overlaps"},
      {[](UnitSignature &unit) { unit.kernels[0].argumentBytes = 16; }, "past the end"},
      {[](UnitSignature &unit) { unit.kernels[0].arguments[1].kind = ArgumentKind::Buffer; },
       "no pointer"},
      {[](UnitSignature &unit) { unit.initialisers = {"k"}; }, "initialiser with arguments"},
      {[](UnitSignature &unit) { unit.globals.clear(); }, "variable that the signature lacks"},
      {[](UnitSignature &unit) { unit.globals[0].name = "dynamic"; }, "is not defined"},
      {[](UnitSignature &unit) { unit.globals[0].size = 8; }, "wrong size"},
      {[](UnitSignature &unit) { unit.globals[0].kind = GlobalKind::Constant; },
       "wrong address space"},
  };
  for (const auto &[spoil, breach] : cases) {
    UnitSignature signature = kernelSignature();
    spoil(signature);
    EXPECT_THAT(breachesOf(kernel, signature), HasSubstr(breach));
  }
}

TEST(Verifier, AllowsUndefinedSymbolsOnlyInRelocatableUnits) {
  for (const char *text : {"declare void @other()", "@other = external addrspace(1) global i32"}) {
    EXPECT_THAT(breachesOf(text), HasSubstr("'other' is undefined"));
    EXPECT_EQ(breachesOf(text, {.relocatable = true}), "");
  }
}

TEST(Verifier, RefusesAnotherTarget) {
  const std::string breaches = breachesOf("", {}, R"(target triple = "x86_64-pc-linux-gnu")");
  EXPECT_THAT(breaches, HasSubstr("not the triple"));
  EXPECT_THAT(breaches, HasSubstr("not the data layout"));
}

} // namespace
} // namespace crosslane
