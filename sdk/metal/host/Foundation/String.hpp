#pragma once

#include "Object.hpp"

#include <cstdio>
#include <functional>
#include <string>
#include <string_view>

namespace NS {

/// Text is kept as it is given, so these are the encodings that agree with UTF-8.
enum StringEncoding : UInteger { ASCIIStringEncoding = 1, UTF8StringEncoding = 4 };

namespace detail {

struct StringState {
  static constexpr const char *typeName = "NSString";
  std::string text;
};

struct UrlState {
  static constexpr const char *typeName = "NSURL";
  std::string path;
};

} // namespace detail

class String : public detail::Boxed<String, detail::StringState> {
public:
  static String *string() { return alloc()->autorelease(); }
  static String *string(const String *other) { return other->copy()->autorelease(); }
  static String *string(const char *text, StringEncoding) {
    return text ? create(text)->autorelease() : nullptr;
  }

  using Boxed::init;
  String *init(const String *other) { return init(other->utf8String(), UTF8StringEncoding); }
  String *init(const char *text, StringEncoding) {
    state().text = text;
    return this;
  }

  const char *utf8String() const {
    const detail::StringState *own = stateOrNull();
    return own ? own->text.c_str() : nullptr;
  }
  const char *cString(StringEncoding) const { return utf8String(); }
  const char *fileSystemRepresentation() const { return utf8String(); }
  UInteger lengthOfBytes(StringEncoding) const { return state().text.size(); }

  /// In units of UTF-16.
  UInteger length() const {
    UInteger units = 0;
    for (const unsigned char byte : state().text)
      units += byte >= 0xf0 ? 2 : (byte & 0xc0) != 0x80;
    return units;
  }

  bool isEqualToString(const String *other) const {
    return other && state().text == other->state().text;
  }
  String *stringByAppendingString(const String *other) const {
    return create(state().text + other->state().text)->autorelease();
  }
};

/// Of a file.
class URL : public detail::Boxed<URL, detail::UrlState> {
public:
  static URL *fileURLWithPath(const String *path) {
    return alloc()->initFileURLWithPath(path)->autorelease();
  }

  using Boxed::init;
  URL *init(const String *url) {
    constexpr std::string_view scheme = "file://";
    const std::string &text = url->state().text;
    state().path = text.substr(text.rfind(scheme, 0) == 0 ? scheme.size() : 0);
    return this;
  }
  URL *initFileURLWithPath(const String *path) {
    state().path = path->state().text;
    return this;
  }

  const char *fileSystemRepresentation() const { return state().path.c_str(); }
};

namespace detail {

inline bool hasType(const void *object, std::string_view name) {
  const char *own = cmtlTypeName(object);
  return own && own == name;
}

/// Autoreleased, and null for null.
inline String *stringOf(const char *text) { return String::string(text, UTF8StringEncoding); }

inline const char *textOf(const String *string) { return string ? string->utf8String() : nullptr; }

} // namespace detail

inline bool Object::isEqual(const Object *other) const {
  if (detail::hasType(this, "NSString") && detail::hasType(other, "NSString"))
    return detail::as<String>(this)->isEqualToString(detail::as<String>(other));
  return this == other;
}

inline UInteger Object::hash() const {
  if (detail::hasType(this, "NSString"))
    return std::hash<std::string>()(detail::as<String>(this)->state().text);
  return reinterpret_cast<UInteger>(this);
}

inline String *Object::description() const {
  const char *type = cmtlTypeName(this);
  if (!type || detail::hasType(this, "NSString"))
    return detail::as<String>(this);
  if (detail::hasType(this, "NSError"))
    return detail::stringOf(cmtlErrorMessage(detail::as<CmtlError>(this)));
  char text[96];
  std::snprintf(text, sizeof text, "<%s: %p>", type, static_cast<const void *>(this));
  return detail::stringOf(text);
}

} // namespace NS

/// A string literal as an NS::String that is never released.
#define MTLSTR(literal)                                                                            \
  ([] {                                                                                            \
    static NS::String *const constant = NS::String::create("" literal);                            \
    return constant;                                                                               \
  }())
