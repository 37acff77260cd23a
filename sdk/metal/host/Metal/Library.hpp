#pragma once

#include "ArgumentEncoder.hpp"

namespace MTL {

enum LanguageVersion : NS::UInteger {
  LanguageVersion2_0 = 2 << 16,
  LanguageVersion2_1,
  LanguageVersion2_2,
  LanguageVersion2_3,
  LanguageVersion2_4,
  LanguageVersion3_0 = 3 << 16,
  LanguageVersion3_1,
  LanguageVersion3_2,
};

enum MathMode : NS::Integer { MathModeSafe, MathModeRelaxed, MathModeFast };

enum LibraryOptimizationLevel : NS::Integer {
  LibraryOptimizationLevelDefault,
  LibraryOptimizationLevelSize,
};

enum LibraryError : NS::UInteger {
  LibraryErrorUnsupported = 1,
  LibraryErrorInternal,
  LibraryErrorCompileFailure,
  LibraryErrorCompileWarning,
  LibraryErrorFunctionNotFound,
  LibraryErrorFileNotFound,
};

enum FunctionType : NS::UInteger {
  FunctionTypeVertex = 1,
  FunctionTypeFragment,
  FunctionTypeKernel,
};

namespace detail {

struct CompileSettings {
  static constexpr const char *typeName = "MTLCompileOptions";
  LanguageVersion languageVersion = LanguageVersion3_2;
  MathMode mathMode = MathModeFast;
  NS::SharedPtr<NS::Dictionary> macros;
  // Kernels are always optimised for speed, and can always log.
  LibraryOptimizationLevel optimizationLevel = LibraryOptimizationLevelDefault;
  bool enableLogging = false;
};

struct ConstantValues {
  static constexpr const char *typeName = "MTLFunctionConstantValues";

  struct Value {
    /// Empty if the index says which constant is meant.
    std::string name;
    NS::UInteger index;
    DataType type;
    std::string bytes;
  };

  void add(const char *name, NS::UInteger index, DataType type, const void *bytes) {
    values.push_back({name, index, type, {as<char>(bytes), cmtlDataTypeSize(type)}});
  }

  std::vector<Value> values;
};

struct ConstantFacts : CmtlConstant {
  static constexpr const char *typeName = "MTLFunctionConstant";
  /// It owns the name.
  NS::SharedPtr<NS::Object> function;
};

} // namespace detail

class CompileOptions : public detail::Boxed<CompileOptions, detail::CompileSettings> {
public:
  CMTL_PROPERTY(LanguageVersion, languageVersion, setLanguageVersion)
  CMTL_PROPERTY(MathMode, mathMode, setMathMode)
  CMTL_PROPERTY(LibraryOptimizationLevel, optimizationLevel, setOptimizationLevel)
  CMTL_PROPERTY(bool, enableLogging, setEnableLogging)
  bool fastMathEnabled() const { return mathMode() == MathModeFast; }
  void setFastMathEnabled(bool isFast) { setMathMode(isFast ? MathModeFast : MathModeSafe); }

  /// The keys are strings, and the values strings or numbers.
  NS::Dictionary *preprocessorMacros() const { return state().macros.get(); }
  void setPreprocessorMacros(const NS::Dictionary *macros) {
    state().macros = NS::RetainPtr(const_cast<NS::Dictionary *>(macros));
  }

  /// Each as NAME=VALUE. It is not metal-cpp's.
  std::vector<std::string> definitions() const {
    const auto textOf = [](const NS::SharedPtr<NS::Object> &object) {
      return detail::hasType(object.get(), "NSNumber")
                 ? detail::as<NS::Number>(object.get())->state().text
                 : object->description()->state().text;
    };
    std::vector<std::string> all;
    if (const NS::Dictionary *macros = preprocessorMacros())
      for (NS::UInteger index = 0; index < macros->count(); ++index)
        all.push_back(textOf(macros->state().keys[index]) + "=" +
                      textOf(macros->state().values[index]));
    return all;
  }
};

class FunctionConstantValues
    : public detail::Boxed<FunctionConstantValues, detail::ConstantValues> {
public:
  /// A template, so that the index 0 is not taken for a null name.
  template <class Index, class = std::enable_if_t<std::is_convertible_v<Index, NS::UInteger>>>
  void setConstantValue(const void *value, DataType type, Index index) {
    state().add("", index, type, value);
  }
  void setConstantValue(const void *value, DataType type, const NS::String *name) {
    state().add(name->utf8String(), 0, type, value);
  }
  void setConstantValues(const void *values, DataType type, NS::Range range) {
    for (NS::UInteger step = 0; step < range.length; ++step)
      setConstantValue(detail::as<char>(values) + step * cmtlDataTypeSize(type), type,
                       range.location + step);
  }
  void reset() { state().values.clear(); }
};

class FunctionConstant : public detail::Boxed<FunctionConstant, detail::ConstantFacts> {
public:
  NS::String *name() const { return detail::stringOf(state().name); }
  NS::UInteger index() const { return state().index; }
  DataType type() const { return DataType(state().dataType); }
};

namespace detail {

struct FunctionSettings {
  static constexpr const char *typeName = "MTLFunctionDescriptor";
  NS::SharedPtr<NS::String> name;
  NS::SharedPtr<NS::String> specializedName;
  NS::SharedPtr<FunctionConstantValues> constants;
};

template <class Class> NS::SharedPtr<Class> copyOf(const Class *object) {
  return object ? NS::TransferPtr(object->copy()) : nullptr;
}

} // namespace detail

class FunctionDescriptor : public detail::Boxed<FunctionDescriptor, detail::FunctionSettings> {
public:
  static FunctionDescriptor *functionDescriptor() { return alloc()->autorelease(); }

  NS::String *name() const { return state().name.get(); }
  void setName(const NS::String *name) { state().name = detail::copyOf(name); }
  /// It becomes the function's label.
  NS::String *specializedName() const { return state().specializedName.get(); }
  void setSpecializedName(const NS::String *name) {
    state().specializedName = detail::copyOf(name);
  }
  FunctionConstantValues *constantValues() const { return state().constants.get(); }
  void setConstantValues(const FunctionConstantValues *values) {
    state().constants = detail::copyOf(values);
  }
};

class Function : public detail::Handled<Function, CmtlFunction> {
public:
  NS::String *name() const { return detail::stringOf(cmtlFunctionName(handle())); }
  FunctionType functionType() const { return FunctionTypeKernel; }

  /// Those of its whole library, by name.
  NS::Dictionary *functionConstantsDictionary() const {
    NS::Dictionary *all = NS::Dictionary::dictionary();
    for (NS::UInteger position = 0; position < cmtlFunctionConstantCount(handle()); ++position) {
      const CmtlConstant constant = cmtlFunctionConstant(handle(), position);
      all->state().keys.push_back(NS::TransferPtr(NS::String::create(constant.name)));
      all->state().values.push_back(NS::TransferPtr(
          FunctionConstant::create(constant, NS::RetainPtr(detail::as<NS::Object>(this)))));
    }
    return all;
  }

  ArgumentEncoder *newArgumentEncoder(NS::UInteger bufferIndex) {
    return detail::as<ArgumentEncoder>(cmtlNewArgumentEncoder(handle(), bufferIndex));
  }
};

class Library : public detail::Handled<Library, CmtlLibrary> {
public:
  NS::Array *functionNames() const {
    NS::Array *names = NS::Array::array();
    for (NS::UInteger position = 0; position < cmtlLibraryFunctionCount(handle()); ++position)
      names->state().objects.push_back(
          NS::TransferPtr(NS::String::create(cmtlLibraryFunctionName(handle(), position))));
    return names;
  }

  Function *newFunction(const NS::String *name) { return newFunction(name, nullptr, nullptr); }

  Function *newFunction(const NS::String *name, const FunctionConstantValues *values,
                        NS::Error **error) {
    std::vector<CmtlConstant> constants;
    if (values)
      for (const auto &value : values->state().values)
        constants.push_back({value.name.empty() ? nullptr : value.name.c_str(), value.index,
                             value.type, value.bytes.data()});
    return detail::as<Function>(cmtlNewFunction(handle(), detail::textOf(name), constants.data(),
                                                constants.size(), detail::ErrorOut(error)));
  }

  Function *newFunction(const FunctionDescriptor *descriptor, NS::Error **error) {
    Function *function = newFunction(descriptor->name(), descriptor->constantValues(), error);
    cmtlSetLabel(function, detail::textOf(descriptor->specializedName()));
    return function;
  }
};

} // namespace MTL
