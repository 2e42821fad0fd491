#pragma once

#include "echelon/base/archive.hpp"

#include <fmt/format.h>

namespace echelon {

/// Knows which field it is in.
class TrackingArchive : public Archive {
public:
    using Archive::Archive;

protected:
    bool enterField(const FieldName& name, Shape /*shape*/) override
    {
        path_.push_back({name.now, 0});
        return true;
    }
    void enterElement(std::size_t index) override { path_.push_back({{}, index}); }
    void leave() override { path_.pop_back(); }

    std::string place() const override
    {
        std::string path;
        for (const Step& step : path_) {
            path += step.field.empty() ? fmt::format("[{}]", step.index)
                                       : fmt::format("{}{}", path.empty() ? "" : ".", step.field);
        }
        return path;
    }

private:
    struct Step {
        std::string_view field; ///< Empty for an element of a list.
        std::size_t index = 0;
    };

    std::vector<Step> path_;
};

} // namespace echelon
