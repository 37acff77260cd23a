#pragma once

#include <atomic>
#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <optional>
#include <string>

namespace crosslane::metal {

/// What every handle points to.
class Object {
public:
  explicit Object(const char *typeName) : typeName(typeName) {}
  Object(const Object &) = delete;
  virtual ~Object() = default;

  void retain() { ++references; }
  void release() {
    if (--references == 0)
      destroy();
  }
  [[nodiscard]] size_t retainCount() const { return references; }

  /// For messages: the noun, and the label if there is one.
  [[nodiscard]] std::string called(std::string_view noun) const;

  const char *const typeName;
  std::optional<std::string> label;

private:
  virtual void destroy() { delete this; }

  friend void intrusive_ptr_add_ref(Object *object) { object->retain(); }
  friend void intrusive_ptr_release(Object *object) { object->release(); }

  std::atomic<size_t> references = 0;
};

template <typename Type> using Ref = boost::intrusive_ptr<Type>;

template <typename Type, typename... Arguments> Ref<Type> make(Arguments &&...arguments) {
  return new Type(std::forward<Arguments>(arguments)...);
}

/// An object on its way out to the program, as whichever handle the function returns.
struct Handle {
  template <typename Opaque> operator Opaque *() const {
    return reinterpret_cast<Opaque *>(object);
  }

  Object *object = nullptr;
};

/// Hands the reference over.
inline Handle publish(Ref<Object> object) { return {object.detach()}; }

} // namespace crosslane::metal
