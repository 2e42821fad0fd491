// Writes fields under their names. docs/formats.md has the layout.
#pragma once

#include "echelon/base/archive.hpp"
#include "echelon/base/varint.hpp"

#include <functional>
#include <map>

namespace echelon {

/// A field's tag and a list's size each carry a `Shape` in their lowest bits.
inline constexpr int shapeBits = 2;

/// It begins inside the outermost structure.
class FieldWriter final : public Archive {
public:
    using Outlet = std::function<void(std::span<const std::uint8_t>)>;

    /// An outlet gets the fields a few megabytes at a time, so that they are never all in memory.
    explicit FieldWriter(Outlet outlet = {}) : Archive(Purpose::Save), outlet_(std::move(outlet)) {}

    bool enterField(const FieldName& name, Shape shape) override;
    void number(std::int64_t& value) override { put(zigzag(value)); }
    void text(std::string& value) override;
    void beginList(std::size_t& size, Shape elements, std::size_t bytesEach) override;
    void endStructure() override { put(0); }
    void putNumber(std::string_view name, std::int64_t value) override;

    void putNumbers(std::span<int> values) override;

    /// The names, and then the fields unless they have gone to an outlet.
    Bytes finish();

private:
    void putTag(std::string_view name, Shape shape);

    void put(std::uint64_t value)
    {
        if (body_.size() - written_ < longestVarint) [[unlikely]] {
            makeRoom();
        }
        written_ += writeVarint(body_.data() + written_, value);
    }

    void makeRoom();

    Outlet outlet_;
    Bytes body_; ///< Kept longer than what is written, because a large match is millions of numbers.
    std::size_t written_ = 0;
    std::map<std::string_view, std::uint32_t> numbers_; ///< Of the names, from 1.
    /// By a name's address, which spares comparing its letters each time.
    std::array<std::pair<std::string_view, std::uint32_t>, 1021> recent_{};
};

} // namespace echelon
