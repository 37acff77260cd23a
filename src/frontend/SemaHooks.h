// Where Clang has no switch or callback for a rule of ours, the linker sends calls of one of its
// methods through a function of ours. It can do so only for calls from another of Clang's files.
#pragma once

/// Starts the definition of a hook, whose first parameter is the method's `this`. Clang's own
/// method is then the hook's name and `InClang`.
#define HOOK(Result, name, parameters)                                                             \
  Result name##InClang parameters asm("__real_" SYMBOL_##name);                                    \
  Result name parameters asm("__wrap_" SYMBOL_##name);                                             \
  Result name parameters

// The methods, by the file that hooks them. CMakeLists.txt reads these lines too.
// clang-format off

// Nesting.cpp
#define SYMBOL_readToken "_ZN5clang12Preprocessor3LexERNS_5TokenE"
#define SYMBOL_combineOperands "_ZN5clang4Sema10ActOnBinOpEPNS_5ScopeENS_14SourceLocationENS_3tok9TokenKindEPNS_4ExprES7_"

// cuda/SemaHooks.cpp
#define SYMBOL_readConfiguration "_ZN5clang8SemaCUDA19ActOnExecConfigExprEPNS_5ScopeENS_14SourceLocationEN4llvm15MutableArrayRefIPNS_4ExprEEES3_"
#define SYMBOL_readAttributes "_ZN5clang4Sema21ProcessDeclAttributesEPNS_5ScopeEPNS_4DeclERKNS_10DeclaratorE"

// metal/SemaHooks.cpp
#define SYMBOL_typeOfDeclarator "_ZN5clang4Sema20GetTypeForDeclaratorERNS_10DeclaratorE"
#define SYMBOL_declare "_ZN5clang4Sema15ActOnDeclaratorEPNS_5ScopeERNS_10DeclaratorE"
#define SYMBOL_declareParameter "_ZN5clang4Sema20ActOnParamDeclaratorEPNS_5ScopeERNS_10DeclaratorENS_14SourceLocationE"
#define SYMBOL_choose "_ZN5clang4Sema18ActOnConditionalOpENS_14SourceLocationES1_PNS_4ExprES3_S3_"
#define SYMBOL_castByName "_ZN5clang4Sema17BuildCXXNamedCastENS_14SourceLocationENS_3tok9TokenKindEPNS_14TypeSourceInfoEPNS_4ExprENS_11SourceRangeES8_"
#define SYMBOL_castAsInC "_ZN5clang4Sema19BuildCStyleCastExprENS_14SourceLocationEPNS_14TypeSourceInfoES1_PNS_4ExprE"
#define SYMBOL_castByCall "_ZN5clang4Sema26BuildCXXFunctionalCastExprEPNS_14TypeSourceInfoENS_8QualTypeENS_14SourceLocationEPNS_4ExprES4_"
#define SYMBOL_parseCastByName "_ZN5clang4Sema17ActOnCXXNamedCastENS_14SourceLocationENS_3tok9TokenKindES1_RNS_10DeclaratorES1_S1_PNS_4ExprES1_"

// opencl/OpenClDialect.cpp
#define SYMBOL_refusesAttribute "_ZN5clang4Sema28checkCommonAttributeFeaturesEPKNS_4DeclERKNS_10ParsedAttrEb"

// clang-format on
