#include "model/analysis/tracing/search.h"
#include "model/report/report.h"
#include "tests/support/model_builder.h"
#include "tests/support/paths.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

QString found(const QString& example, const SearchQuery& query)
{
    const auto report = makeReport(resolve(sourcePath("resources/examples/" + example + ".txtpb")), {false, false});
    const SearchResult result = SearchIndex(*report->resolved).find(report->roles, query);
    QStringList texts;
    for (const SearchHit& hit : result.hits)
        texts.append(hit.text);
    return result.error.isEmpty() ? texts.join(u'|') : "error";
}

} // namespace

class SearchTest : public QObject {
    Q_OBJECT

private slots:
    void wholeMatchesComeFirst() { QCOMPARE(found("decoding_loop", {"LOGITS"}), "logits|w_logits"); }

    void functionsAndAttributesAreSearched()
    {
        QCOMPARE(found("layers_as_functions", {"leaky"}), "LeakyRelu");
        QCOMPARE(found("layers_as_functions", {"slope"}), "slope = 0.1|slope = 0.2|leak = @slope");
        QCOMPARE(found("layers_as_functions", {"axes = [0]"}), "axes = [0]");
    }

    void unresolvedNamesAreFound() { QCOMPARE(found("broken_branches", {"bias"}), "bias|head.bias"); }

    void patternsAreOnlyPatternsWhenAskedFor()
    {
        QCOMPARE(found("decoding_loop", {"^w_."}), "");
        QCOMPARE(found("decoding_loop", {"^w_.", true}), "w_hidden|w_logits");
        QCOMPARE(found("decoding_loop", {"(", true}), "error");
    }

    void filtersCombine()
    {
        QCOMPARE(found("decoding_loop", {.text = "embed", .field = SearchField::NodeName}), "embed");
        QCOMPARE(found("decoding_loop", {.text = "eos", .capturedOnly = true}), "eos_penalty");
        QCOMPARE(found("decoding_loop", {.text = "hidden", .role = Role::Inout}), "hidden|next_hidden");
        QCOMPARE(found("decoding_loop", {.text = "less", .within = ScopeId(2)}), "Less");
    }
};

SCOPELENS_SUITE(SearchTest)
#include "search_test.moc"
