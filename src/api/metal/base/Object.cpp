#include "api/metal/base/Boundary.h"

namespace crosslane::metal {
namespace {

struct Box final : Object {
  Box(const char *typeName, void *contents, CmtlCallback destructor)
      : Object(typeName), contents(contents), destructor(destructor) {}
  ~Box() override { destructor(contents); }

  void *const contents;
  const CmtlCallback destructor;
};

} // namespace

std::string Object::called(std::string_view noun) const {
  return label ? fmt::format("{} '{}'", noun, *label) : std::string(noun);
}

} // namespace crosslane::metal

using namespace crosslane::metal;

void cmtlRetain(void *object) { with<Object>(object, &Object::retain); }

void cmtlRelease(void *object) { with<Object>(object, &Object::release); }

size_t cmtlRetainCount(const void *object) { return with<Object>(object, &Object::retainCount); }

const char *cmtlTypeName(const void *object) { return with<Object>(object, &Object::typeName); }

const char *cmtlLabel(const void *object) {
  return with<Object>(object,
                      [](Object &self) { return self.label ? self.label->c_str() : nullptr; });
}

void cmtlSetLabel(void *object, const char *label) {
  with<Object>(object, [&](Object &self) {
    self.label = label ? std::optional<std::string>(label) : std::nullopt;
  });
}

void *cmtlNewBox(const char *typeName, void *contents, CmtlCallback destroy) {
  return publish(make<Box>(typeName, contents, destroy));
}

void *cmtlBoxContents(const void *box) { return with<Box>(box, &Box::contents); }
