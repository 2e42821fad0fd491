#pragma once

#include "tools.hpp"

namespace echelon {

/// Every number of every unit type.
class RulesTab {
public:
    void draw(const PanelContext& context, Replacement& wanted);

private:
    void drawButtons(const PanelContext& context, Replacement& wanted);
    void drawNumber(const PanelContext& context, const TypeNumber& number, Replacement& wanted);
    Replacement setting(const TypeNumber& number, Result<double> value, bool goesOn = false);

    std::size_t type_ = 0;
    bool isDragging_ = false;
    std::string problem_; ///< With the last change.
};

} // namespace echelon
