#include "tests/benchmarks/measurements.h"

#include <QElapsedTimer>
#include <QFile>

#include <gvc.h>
#include <onnx/onnx_pb.h>

#include <fstream>
#include <iostream>

namespace scopelens::bench {

void measurePlainParse(const QString& model)
{
    QElapsedTimer timer;
    timer.start();
    std::ifstream file(model.toStdString(), std::ios::binary);
    onnx::ModelProto proto;
    const bool parsed = proto.ParseFromIstream(&file);
    std::cout << "  baseline  protobuf parse " << (parsed ? std::to_string(timer.elapsed()) + " ms" : "fails") << '\n';
}

void measureOneDotRun(const QString& folder)
{
    QFile file(folder + "/whole.dot");
    Agraph_t* graph = file.open(QIODevice::ReadOnly) ? agmemread(file.readAll().constData()) : nullptr;
    QElapsedTimer timer;
    timer.start();
    const bool laidOut = graph && gvLayout(gvContext(), graph, "dot") == 0;
    std::cout << "  baseline  one Graphviz run " << (laidOut ? std::to_string(timer.elapsed()) + " ms" : "fails")
              << '\n';
}

} // namespace scopelens::bench
