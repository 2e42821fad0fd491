#pragma once

#include <memory>

namespace echelon {

/// A value whose copies share it until one of them is changed.
template <class Value>
class CopyOnWrite {
public:
    const Value& operator*() const { return *value_; }
    const Value* operator->() const { return value_.get(); }

    /// Earlier references may be to the value as it was.
    Value& edit()
    {
        if (value_.use_count() > 1) {
            value_ = std::make_shared<Value>(*value_);
        }
        return *value_;
    }

    friend bool operator==(const CopyOnWrite& a, const CopyOnWrite& b) { return *a == *b; }

private:
    std::shared_ptr<Value> value_ = std::make_shared<Value>();
};

} // namespace echelon
