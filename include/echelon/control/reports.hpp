// What leaders say, merged so that ten companies in the same trouble make one line.
#pragma once

#include "echelon/base/phrase.hpp"
#include "echelon/view/player_view.hpp"

namespace echelon {

struct Report {
    enum class Urgency : std::uint8_t { Routine, Notable, Grave };

    std::uint32_t tick = 0; ///< Of the last that was merged into it.
    Team team{};
    Serial group = 0;
    Vec3 position;
    std::string text;
    Urgency urgency = Urgency::Routine;

    Event::Kind kind{};
    std::string subject;        ///< The part of an army that it is about. Empty for a group by itself.
    std::vector<Serial> groups; ///< All that it is about.
};

class Reports {
public:
    static constexpr std::size_t mostKept = 256;
    static constexpr std::size_t mostShown = 4;

    /// It passes over what is no leader's to report.
    void hear(const PlayerView& known, const Event& event);

    /// Oldest first.
    const std::vector<Report>& all() const { return reports_; }
    /// Those that are still news, the most urgent first, and then nulls.
    std::array<const Report*, mostShown> pressing(std::uint32_t now) const;

private:
    void keep(Report report);

    std::vector<Report> reports_;
};

/// As "Captain Aldous".
Phrase nameOfLeader(const PlayerView& known, const UnitGroup& group);
/// As "left wing".
std::string_view describeRole(PlanRole role, const Part& part);

} // namespace echelon
