#include "app/gui/window/start_page.h"

#include "app/gui/common/app_style.h"
#include "app/gui/common/preferences.h"
#include "views/widgets/rows/row_list.h"
#include "views/widgets/widget_style.h"

#include <QBoxLayout>
#include <QDir>
#include <QLabel>
#include <QPushButton>

namespace scopelens {
namespace {

QLayout* column(const QString& title, RowList* list)
{
    QLabel* heading = plainLabel(title);
    heading->setProperty("heading", true);
    heading->setIndent(12);
    list->setVerticalScrollBarPolicy(Qt::ScrollBarAsNeeded);
    auto* layout = new QVBoxLayout;
    layout->setSpacing(6);
    layout->addWidget(heading);
    layout->addWidget(list);
    return layout;
}

} // namespace

QList<Example> bundledExamples()
{
    return {{":/examples/decoding_loop.txtpb", "A decoding loop", "Click a captured name to find its definition"},
        {":/examples/broken_branches.txtpb", "A model with faults", "See what a tool broke, and repair it in a copy"},
        {":/examples/layers_as_functions.txtpb", "Layers as functions",
            "Calls that open in place, each with its cache"},
        {.path = ":/examples/running_variance.onnxtxt",
            .title = "Run a Loop that makes a NaN",
            .description = "Step through its iterations to where the NaN begins",
            .run = true},
        {":/examples/decoding_loop.txtpb", "What an optimizer changed",
            "The loop beside the .ort file that was made of it", ":/examples/decoding_loop.ort"},
        {":/examples/echo.onnxtxt", "What a quantizer broke", "Click Run Both to find the scale that clips",
            ":/examples/echo.uint8.onnxtxt"},
        {":/examples/decoding_loop.txtpb", "Where the time went", "The loop with a profile of two runs", {},
            ":/examples/decoding_loop.profile.json"}};
}

StartPage::StartPage(QWidget* parent)
    : QWidget(parent), m_examples(new RowList("Examples")), m_recent(new RowList("Recent files"))
{
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    auto* logo = new QLabel;
    logo->setPixmap(applicationIcon().pixmap(64));
    auto* name = new QLabel("Scopelens");
    name->setStyleSheet("font-size: 22pt; font-weight: bold");
    QLabel* purpose = plainLabel("See where every value in an ONNX model comes from, across all its scopes.");
    auto* words = new QVBoxLayout;
    words->setSpacing(2);
    words->addWidget(name);
    words->addWidget(purpose);
    auto* masthead = new QHBoxLayout;
    masthead->setContentsMargins(10, 0, 0, 0);
    masthead->setSpacing(14);
    masthead->addWidget(logo);
    masthead->addLayout(words, 1);

    auto* open = new QPushButton("Open a model…");
    open->setObjectName("primary");
    open->setMinimumSize(150, 34);
    connect(open, &QPushButton::clicked, this, &StartPage::browseRequested);
    QLabel* drop = plainLabel("or drop one anywhere in this window");
    drop->setProperty("muted", true);
    auto* opening = new QHBoxLayout;
    opening->setContentsMargins(12, 0, 0, 0);
    opening->setSpacing(12);
    opening->addWidget(open);
    opening->addWidget(drop, 1);

    auto* lists = new QHBoxLayout;
    lists->addLayout(column("Examples", m_examples), 1);
    lists->addLayout(column("Recent files", m_recent), 1);

    auto* sheet = new QWidget;
    sheet->setMaximumSize(760, 600);
    auto* rows = new QVBoxLayout(sheet);
    rows->setSpacing(28);
    rows->addLayout(masthead);
    rows->addLayout(opening);
    rows->addLayout(lists, 1);
    auto* centre = new QGridLayout(this);
    centre->addWidget(sheet, 1, 1);
    centre->setRowStretch(0, 2);
    centre->setRowStretch(1, 12);
    centre->setRowStretch(2, 1);
    centre->setColumnStretch(0, 1);
    centre->setColumnStretch(1, 12);
    centre->setColumnStretch(2, 1);
    setFocusProxy(open);
    refresh();
}

void StartPage::refresh()
{
    const auto entry = [](const QString& title, const Action& open, const Line& detail) {
        return Row{{{{{title, Cell::Look::Plain, open}}}, detail}};
    };
    std::vector<Row> examples;
    for (const Example& example : bundledExamples())
        examples.push_back(entry(
            example.title, [this, example] { emit exampleRequested(example); },
            paragraph(example.description, Cell::Look::Muted)));
    m_examples->setPage({sectionOf({}, std::move(examples))});

    std::vector<Row> recent;
    for (const QString& path : recentFiles())
        recent.push_back(entry(QFileInfo(path).fileName(), [this, path] { emit openRequested(path); },
            {{muted(QDir::toNativeSeparators(QFileInfo(path).path()))}}));
    if (recent.empty())
        recent.push_back({{{{muted("The models that you open are listed here.")}}}});
    m_recent->setPage({sectionOf({}, std::move(recent))});
}

} // namespace scopelens
