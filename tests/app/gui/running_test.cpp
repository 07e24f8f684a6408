#include "model/onnx/tensors/tensor_files.h"
#include "tests/app/cli/program.h"
#include "tests/app/gui/driver.h"
#include "tests/support/file_forms.h"
#include "tests/support/suite.h"

#include <QSpinBox>
#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

const QString runningVariance = ":/examples/running_variance.onnxtxt";

class RunningTest : public QObject {
    Q_OBJECT

private slots:
    void openingRunsNothingAndRunSaysWhatItLacks()
    {
        Driver user(runningVariance);
        QVERIFY(!user.picture().moment().run);
        user.press("F9");
        QCOMPARE(user.picture().moment().run != nullptr, programHasRuntime());
        QCOMPARE(user.messages().contains("pip install onnxruntime"), !programHasRuntime());
    }

    void oneClickGoesToTheFirstNan()
    {
        SKIP_UNLESS_IT_CAN_RUN();
        Driver user(runningVariance);
        user.press("F9");
        VERIFY_CONTAINS(user.label("Outcome"), "deviation");
        VERIFY_CONTAINS(user.rows("Run"), "made up");
        user.clickButton("Go to the first NaN");
        const auto& iteration = user.find<QSpinBox>("Iteration 1");
        QCOMPARE(iteration.value(), 13);
        VERIFY_CONTAINS(user.rows("Details"), "In iteration 13");
        VERIFY_CONTAINS(user.rows("Details"), "nan");

        user.press("Ctrl+,");
        QCOMPARE(iteration.value(), 12);
        QVERIFY(!user.rows("Details").contains("nan,") && !user.rows("Details").contains("nan]"));
        user.clickButton("Findings");
        QVERIFY(!user.shows("Outcome"));
        user.clickButton("Findings");
        user.clickButton("Close Run");
        QVERIFY(!user.picture().moment().run && !user.rows("Details").contains("In iteration"));
    }

    void aValueOpensInTheTensorView()
    {
        SKIP_UNLESS_IT_CAN_RUN();
        Driver user(runningVariance);
        user.press("F9");
        user.select({user.value("normalized")});
        user.press("Ctrl+T");
        VERIFY_CONTAINS(user.label("Statistics"), "NaN");
        QVERIFY(user.shows("Histogram") && user.shows("Heat map"));
    }

    void inputsComeFromAFile()
    {
        SKIP_UNLESS_IT_CAN_RUN();
        Driver user(runningVariance);
        const TensorData zeros(ElementType::Float64, std::array<std::int64_t, 1>{4}, std::string(32, '\0'));
        saveNpz(user.path("wrong.npz"), {{"input", zeros}});
        saveNpz(user.path("zeros.npz"), {{"signal", zeros}});
        user.press("Shift+F9");
        user.chooseFile(user.path("wrong.npz"));
        VERIFY_CONTAINS(user.messages(), "float32[4]");
        user.press("Shift+F9");
        user.chooseFile(user.path("zeros.npz"));
        VERIFY_CONTAINS(user.label("Outcome"), "no NaN");
        QVERIFY(!user.rows("Run").contains("made up"));
    }

    void bothModelsRunInStep()
    {
        SKIP_UNLESS_IT_CAN_RUN();
        Driver user;
        user.clickLink("Examples", "What a quantizer broke");
        const CompareWindow& window = user.enterComparison(After);
        user.clickButton("Run Both");
        VERIFY_CONTAINS(user.rows("Changes"), "clips");
        user.clickLink("Changes", "Go there");
        const auto iterationOf = [&](Side side) {
            return window.picture(side)->moment().placeOf(ScopeId(1), {}).ordinal;
        };
        const std::uint32_t first = iterationOf(After);
        QVERIFY(first > 2);
        VERIFY_CONTAINS(user.rows("Details after"), "Own error");
        user.press("Ctrl+.");
        QCOMPARE(iterationOf(After), first + 1);
        QCOMPARE(iterationOf(Before), first + 1);
    }

    void findingsCanBeAskedForATarget()
    {
        Driver user(decodingLoop);
        user.press("Ctrl+3");
        user.choose("Target", "For static graphs");
        VERIFY_CONTAINS(user.rows("Findings"), "not-static");
    }
};

} // namespace

SCOPELENS_SUITE(RunningTest)
#include "running_test.moc"
