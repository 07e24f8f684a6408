// A view file, and the picture that it asks for.
#include "model/report/report.h"
#include "tests/fuzz/fuzzer.h"
#include "views/diagram/diagram_builder.h"
#include "views/export/view_file.h"

using namespace scopelens;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    static const auto report = makeReport(std::make_shared<ResolvedModel>(readModel(SCOPELENS_EXAMPLE)));
    try {
        const View view = readView(QByteArray::fromStdString(fuzz::bytesOf(data, size)), "view.json", *report);
        const auto diagram = DiagramBuilder(report->resolved).build(view.request.view, view.request.options);
        sceneAsSvg(makeScene(view.request, diagram, report), view.options);
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
