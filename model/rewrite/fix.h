#pragma once

#include "model/rewrite/copy.h"

namespace scopelens {

struct FixedCopy : Copy {
    struct Done {
        std::string code;
        Text text;
    };
    /// An error or a warning of the copy.
    struct Left {
        const Finding* finding = nullptr;
        Text why;
    };

    std::vector<Done> done;
    std::vector<Left> left;
};

/// Makes every safe repair, or those of the codes in `only`. Throws Error and Cancelled.
FixedCopy fixModel(const std::shared_ptr<const Report>& original, std::span<const std::string> only = {},
    const CopyOptions& options = {});
/// Makes one repair of a finding of the original, safe or not, and those that it calls for. Also throws Error.
FixedCopy fixFinding(const std::shared_ptr<const Report>& original, const Finding& finding, const Repair& repair,
    const CopyOptions& options = {});

} // namespace scopelens
