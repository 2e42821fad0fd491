#pragma once

#include "layout.hpp"

namespace echelon::format1 {

// value_layouts.cpp: what both a match and its commands hold.
Layout handle(const char* name = "");
Layout vec2(const char* name = "");
Layout vec3(const char* name = "");
Layout blockPos(const char* name = "");
Layout blockBox(const char* name = "");
Layout blockChange(const char* name = "");
Layout destination(const char* name = "");
Layout order(const char* name = "");
Layout stride(const char* name);
Layout terms(const char* name);

// army_layouts.cpp
Layout units(const char* name);
Layout groups(const char* name);

// The records: match_layouts.cpp and command_layouts.cpp.
Layout summary();
Layout match();
Layout world(const char* name = "");
Layout turns();

} // namespace echelon::format1
