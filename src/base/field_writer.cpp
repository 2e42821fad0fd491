#include "echelon/base/field_writer.hpp"

#include "echelon/base/snapshot.hpp"

#include <algorithm>
#include <utility>

namespace echelon {

void FieldWriter::makeRoom()
{
    constexpr std::size_t step = 4096; ///< Bytes.
    constexpr std::size_t piece = 2 << 20;
    if (outlet_ && written_ >= piece) {
        outlet_(std::span(body_).first(std::exchange(written_, 0)));
    }
    body_.resize(written_ + step);
}

void FieldWriter::putTag(std::string_view name, Shape shape)
{
    auto& [known, number] = recent_[reinterpret_cast<std::uintptr_t>(name.data()) % recent_.size()];
    if (known.data() != name.data() || known.size() != name.size()) {
        known = name;
        number = numbers_.try_emplace(name, static_cast<std::uint32_t>(numbers_.size() + 1)).first->second;
    }
    put(number << shapeBits | static_cast<unsigned>(shape));
}

bool FieldWriter::enterField(const FieldName& name, Shape shape)
{
    putTag(name.now, shape);
    return true;
}

void FieldWriter::putNumber(std::string_view name, std::int64_t value)
{
    putTag(name, Shape::Number);
    number(value);
}

void FieldWriter::putNumbers(std::span<int> values)
{
    for (const int value : values) {
        put(zigzag(value));
    }
}

void FieldWriter::text(std::string& value)
{
    put(value.size());
    body_.resize(std::max(body_.size(), written_ + value.size()));
    std::ranges::copy(value, body_.data() + written_);
    written_ += value.size();
}

void FieldWriter::beginList(std::size_t& size, Shape elements, std::size_t /*bytesEach*/)
{
    put(size << shapeBits | static_cast<unsigned>(elements));
}

Bytes FieldWriter::finish()
{
    std::vector<std::string_view> names(numbers_.size());
    for (const auto& [name, number] : numbers_) {
        names[number - 1] = name;
    }
    Bytes head;
    appendVarint(head, names.size());
    for (const std::string_view name : names) {
        appendVarint(head, name.size());
        head.insert(head.end(), name.begin(), name.end());
    }
    endStructure();
    body_.resize(written_);
    if (outlet_) {
        outlet_(body_);
        return head;
    }
    body_.insert(body_.begin(), head.begin(), head.end());
    return std::move(body_);
}

Bytes saveState(const Traversal& state)
{
    FieldWriter writer;
    state(writer);
    return writer.finish();
}

} // namespace echelon
