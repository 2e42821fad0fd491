#include "echelon/base/tunable.hpp"

#include "echelon/base/text.hpp"

namespace echelon {
namespace {

Error refusal(const TunableInfo& info, std::string_view given)
{
    if (info.kind == TunableKind::Switch) {
        return failure("{} must be true or false, not {}", info.name, inQuotes(given));
    }
    return failure("{} must be a {}number from {} to {}, not {}", info.name,
                   info.kind == TunableKind::Whole ? "whole " : "", info.low, info.high, inQuotes(given));
}

} // namespace

Result<> TunableInfo::check(double value) const
{
    if (value >= low && value <= high && (kind == TunableKind::Decimal || value == std::floor(value))) {
        return {};
    }
    return refusal(*this, fmt::format("{}", value));
}

Result<double> TunableInfo::parse(std::string_view text) const
{
    const std::string word = lowercase(trimmed(text));
    if (kind == TunableKind::Switch && (word == "true" || word == "on")) {
        return 1.0;
    }
    if (kind == TunableKind::Switch && (word == "false" || word == "off")) {
        return 0.0;
    }
    const auto value = parseNumber(word);
    if (!value || !check(*value)) {
        return refusal(*this, text);
    }
    return *value;
}

std::string TunableInfo::format(double value) const
{
    if (kind == TunableKind::Switch) {
        return value != 0 ? "true" : "false";
    }
    return fmt::format("{}", value);
}

} // namespace echelon
