#include "echelon/sim/story.hpp"

#include "echelon/base/text.hpp"

namespace echelon {

Result<> Story::checkText(std::string_view text)
{
    return text.size() <= longestText && isPrintable(text)
               ? Result<>()
               : failure("a text is one plain line of UTF-8, of at most {} bytes", longestText);
}

const Objective* Story::find(std::string_view key) const
{
    const auto found = std::ranges::find(objectives, key, &Objective::key);
    return found == objectives.end() ? nullptr : &*found;
}

void Story::traverse(Archive& archive)
{
    archive.fields("objectives", objectives, "announcements", announcements, "verdict", verdict, "fault",
                   fault);
    const auto isPlain = [](std::string_view text) { return static_cast<bool>(checkText(text)); };
    if (archive.isLoading() &&
        !(objectives.size() <= mostObjectives && announcements.size() <= mostAnnouncements &&
          std::ranges::all_of(objectives, isPlain, &Objective::text) &&
          std::ranges::all_of(announcements, isPlain, &Announcement::text) && isPlain(verdict) &&
          isPlain(fault))) {
        archive.fail("there are too many texts, or one is not plain");
    }
}

} // namespace echelon
