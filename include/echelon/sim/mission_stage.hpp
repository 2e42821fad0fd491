// How far a mission has got. This table is the only way that it changes.
//
//     assault    Planning -> Marching -> Deploying <-> Closing -> Shooting -> Fighting -> Planning
//                    `-> Besieging -> Storming -> Fighting
//     defend     Planning -> Marching -> Deploying -> Holding <-> Fighting
//     withdraw   Planning -> Covering -> Retiring
#pragma once

#include "echelon/base/archive.hpp"
#include "echelon/base/enum_set.hpp"

#include <array>
#include <cstdint>
#include <string_view>

namespace echelon {

enum class Stage : std::uint8_t {
    Planning,
    Marching,  ///< In column, behind the leader.
    Deploying, ///< Each company makes for its sector.
    Closing,   ///< The whole line goes forward.
    Shooting,  ///< The line stands within bowshot, while the wings go round.
    Holding,
    Fighting,
    Covering, ///< The rearguard stands while the rest get away.
    Retiring,
    Besieging, ///< The line waits out of bowshot, while a way is opened.
    Storming,  ///< Everyone makes for the breaches at once.
};
inline constexpr std::array<std::string_view, 11> stageNames{"planning", "marching",  "deploying", "closing",
                                                             "shooting", "holding",   "fighting",  "covering",
                                                             "retiring", "besieging", "storming"};
constexpr std::size_t choicesOf(Stage /*any*/)
{
    return stageNames.size();
}

enum class StageCue : std::uint8_t {
    SetsOut,
    Deploys,
    Closes,
    Shoots,
    Holds,
    Engages,
    PlansAgain,
    Covers,
    Retires,
    Besieges,
    Storms
};

class StageState {
public:
    constexpr void on(StageCue cue)
    {
        for (const Transition& transition : transitions) {
            if (transition.cue == cue && transition.from.has(stage_)) {
                stage_ = transition.to;
                return;
            }
        }
    }

    constexpr bool is(Stage stage) const { return stage_ == stage; }
    constexpr Stage value() const { return stage_; }
    /// Whether each company has orders of its own.
    constexpr bool isDeployed() const { return stage_ != Planning && stage_ != Marching; }

    void traverse(Archive& archive) { archive.field("stage", stage_); }

private:
    using enum Stage;
    using Stages = EnumSet<Stage>;

    struct Transition {
        StageCue cue;
        Stages from;
        Stage to;
    };

    // clang-format off
    static constexpr std::array<Transition, 11> transitions{{
        {StageCue::SetsOut,    {Planning},                                         Marching},
        {StageCue::Deploys,    {Planning, Marching, Closing, Holding},             Deploying},
        {StageCue::Closes,     {Deploying, Shooting},                              Closing},
        {StageCue::Shoots,     {Deploying, Closing},                               Shooting},
        {StageCue::Holds,      {Deploying, Fighting},                              Holding},
        {StageCue::Engages,    {Deploying, Closing, Shooting, Holding, Storming},  Fighting},
        {StageCue::PlansAgain, ~Stages{},                                          Planning},
        {StageCue::Covers,     {Planning},                                         Covering},
        {StageCue::Retires,    {Covering},                                         Retiring},
        {StageCue::Besieges,   {Planning},                                         Besieging},
        {StageCue::Storms,     {Besieging},                                        Storming},
    }};
    // clang-format on

    Stage stage_ = Planning;
};

} // namespace echelon
