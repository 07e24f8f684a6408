#pragma once

#include <QWidget>

namespace scopelens {

class RowList;

struct Example {
    QString path;
    QString title;
    QString description;
    QString compareWith;
    QString profile;
    bool run = false;
};

QList<Example> bundledExamples();

/// What the window shows without a model: Open, the examples and the recent files.
class StartPage : public QWidget {
    Q_OBJECT

public:
    explicit StartPage(QWidget* parent = nullptr);

    void refresh();

signals:
    void browseRequested();
    void openRequested(const QString& path);
    void exampleRequested(const scopelens::Example& example);

private:
    RowList* m_examples;
    RowList* m_recent;
};

} // namespace scopelens
