#include "model/rewrite/fix.h"

#include "model/checks/codes.h"
#include "model/rewrite/copy.h"
#include "model/support/plain_text.h"

namespace scopelens {
namespace {

/// Names get one meaning each before the order changes, and types come when all reads resolve.
constexpr std::array firstCodes{code::duplicateDefinition, code::shadowing, code::undefinedName, code::notVisible,
    code::orderDependentName, code::useBeforeDefinition, code::missingOpsetImport};

/// Copies that a round may try, to single out the repairs that do harm.
constexpr int mostTrials = 24;

using Repairs = std::vector<const Repair*>;

/// The summary has their texts, with the names that were chosen.
Copy applyRepairs(const std::shared_ptr<const Report>& report, const Repairs& repairs, const CopyOptions& options)
{
    const std::vector<Edit> edits = transformed(repairs, &Repair::edit);
    Copy copy = applyEdits(report, edits, options);
    for (std::size_t index = 0; Text& line : copy.summary)
        line = repairs[index++]->text + (line.isEmpty() ? Text() : ", to " + line);
    return copy;
}

class Fixer {
public:
    Fixer(const std::shared_ptr<const Report>& original, const CopyOptions& options)
        : m_options(options), m_copy{Copy::of(original)}
    {
        requireCopyable(original->model());
    }

    void accept(const std::string& code, const Copy& edited)
    {
        m_copy.continueWith(edited);
        Texts texts = edited.summary;
        texts.removeDuplicates();
        for (const Text& text : texts)
            m_copy.done.push_back({code, text});
    }

    /// Also repairs the faults that a repair has added.
    FixedCopy run(const std::function<bool(const std::string&)>& isWanted) &&
    {
        std::map<std::string, Texts> tried;
        std::set<std::string> stuck;
        // A round repairs one code and checks the result, which may bring more to light. Each mends some value, so only
        // repairs that undo each other could use all of them up.
        const std::size_t mostRounds = code::all.size() + m_copy.original->model().values.size();
        for (std::size_t round = 0; round < mostRounds; ++round) {
            const auto added = transformed<std::set<std::string_view>>(addedFaults(m_copy), &Finding::code);
            std::map<std::pair<std::ptrdiff_t, std::string>, Repairs> byCode;
            for (const Finding& finding : m_copy.report->findings) {
                if (finding.safeRepair() && !m_harm.contains(finding.code) && !stuck.contains(finding.code)
                    && (isWanted(finding.code) || added.contains(finding.code))) {
                    const auto rank = std::ranges::find(firstCodes, finding.code, &Code::name) - firstCodes.begin();
                    byCode[{rank, finding.code}].push_back(finding.safeRepair());
                }
            }
            if (byCode.empty())
                break;
            const auto& [key, repairs] = *byCode.begin();
            // The same repairs once more would only keep the other codes waiting.
            const auto texts = transformed<Texts>(repairs, &Repair::text);
            if (std::exchange(tried[key.second], texts) == texts)
                stuck.insert(key.second);
            else
                repair(key.second, repairs);
        }
        for (const Finding& finding : m_copy.report->findings) {
            if (finding.severity > Severity::Note)
                m_copy.left.push_back({&finding, whyLeft(finding, isWanted(finding.code))});
        }
        summarize();
        return std::move(m_copy);
    }

private:
    void repair(const std::string& code, const Repairs& repairs)
    {
        Repairs harmless;
        std::optional<Copy> best;
        std::vector<std::span<const Repair* const>> parts{repairs};
        for (int trial = 0; trial < mostTrials && !parts.empty(); ++trial) {
            const auto part = takeLast(parts);
            Repairs tried = harmless;
            extend(tried, part);
            Copy edited = applyRepairs(m_copy.report, tried, m_options);
            const auto added = addedFaults(edited);
            if (const auto lasting = std::ranges::find(added, nullptr, &Finding::safeRepair); lasting != added.end()) {
                m_harm[code] = (*lasting)->message.brief();
                if (part.size() > 1)
                    parts.insert(parts.end(), {part.subspan(part.size() / 2), part.first(part.size() / 2)});
            } else {
                harmless = std::move(tried);
                best = std::move(edited);
            }
        }
        if (best)
            accept(code, *best);
    }

    Text whyLeft(const Finding& finding, bool wanted) const
    {
        const auto choices = transformed<Texts>(finding.repairs, &Repair::text);
        if (choices.isEmpty())
            return "No edit is known to be right. " + finding.fix;
        if (!finding.safeRepair())
            return "It needs a choice: " + choices.join("; or: ") + u'.';
        if (const auto harm = m_harm.find(finding.code); harm != m_harm.end())
            return "A repair of this kind would lead to another fault: " + harm->second;
        return wanted ? "Its repair has not taken effect." : "Its repair was not asked for.";
    }

    void summarize()
    {
        const auto errors = std::ranges::count(m_copy.report->findings, Severity::Error, &Finding::severity);
        const std::size_t warnings = m_copy.left.size() - errors;
        m_copy.summary = {m_copy.done.empty() ? "Nothing was repaired." : counted(m_copy.done.size(), "repair") + u'.',
            m_copy.left.empty() ? "No error or warning is left."
                                : "Left: " + counted(errors, "error") + " and " + counted(warnings, "warning") + u'.'};
        if (m_copy.done.empty() && m_copy.left.empty())
            m_copy.summary = {"There is nothing to repair."};
    }

    const CopyOptions& m_options;
    FixedCopy m_copy;
    std::map<std::string, Text> m_harm; ///< By code, a fault that one of its repairs would add.
};

} // namespace

FixedCopy fixModel(
    const std::shared_ptr<const Report>& original, std::span<const std::string> only, const CopyOptions& options)
{
    return Fixer(original, options).run([&](const std::string& code) { return only.empty() || contains(only, code); });
}

FixedCopy fixFinding(const std::shared_ptr<const Report>& original, const Finding& finding, const Repair& repair,
    const CopyOptions& options)
{
    const Copy edited = applyRepairs(original, {&repair}, options);
    Fixer fixer(original, options);
    fixer.accept(finding.code, edited);
    FixedCopy copy = std::move(fixer).run([](const std::string&) { return false; });
    requireNoAddedFault(copy);
    return copy;
}

} // namespace scopelens
