#pragma once

#include "../widgets.hpp"

namespace echelon {

/// Saves all the tunables under a name, and brings them back.
class PresetsTab {
public:
    void draw(const PanelContext& context);

private:
    std::optional<std::vector<std::string>> names_; ///< Read when first needed.
    std::string newName_;
};

} // namespace echelon
