use super::project::NoProgram;
use super::*;

fn gather(files: &[(&str, &str)], makefile: &str) -> Result<Code, NoProgram> {
    let sources = files.iter().map(|&(path, text)| (path.to_owned(), Source::new(path, text.into()))).collect();
    Code::gather(sources, makefile, &|_| false)
}

fn classes(text: &str) -> Classes {
    Classes::of(&gather(&[("a.cpp", text)], "").unwrap())
}

fn java(members: &str) -> Code {
    gather(&[("A.java", &format!("package a.b; public class Game {{ {members} }}"))], "").unwrap()
}

#[test]
fn pointers_are_counted_however_they_are_declared() {
    for (before, members, count) in [
        ("", "Space *a, *b; Space* c = nullptr; Space* d{nullptr};", Some(4)),
        ("", "Space* a, b; int* c; static Space* first; Space* next();", Some(1)),
        ("", "Space* ways[3]; // Space* more;\n", Some(3)),
        ("const int N = 6;", "Space* ways[N];", Some(6)),
        ("#define N 2\n", "Space* ways[N][2];", Some(4)),
        ("", "std::array<Space*, 4> ways;", Some(4)),
        ("", "std::shared_ptr<Space> a, b; std::weak_ptr<Space> c;", Some(3)),
        ("typedef Space* Link; using Way = Link;", "Link a, b; Way c;", Some(3)),
        ("struct Door { Space* to; bool is_locked; };", "Door doors[4]; Door* last;", Some(4)),
        ("", "struct Ways { Space *up, *down; } ways; Ways more;", Some(4)),
        ("class Player { Space* here; };", "Player* player; Space* a;", Some(1)),
        ("", "\n#ifdef X\nSpace* a;\n#endif\n", Some(1)),
        ("", "std::map<std::string, Space*> ways;", None),
        ("", "Space** ways;", None),
        ("", "Space* ways[COUNT];", None),
    ] {
        let all = classes(&format!("{before} class Space {{ {members} }};"));
        let found: Option<usize> = all.pointers(all.space().unwrap()).iter().map(|it| it.count).sum();
        assert_eq!(found, count, "{members}");
    }
}

#[test]
fn a_class_is_abstract_while_a_pure_function_is_left_undefined() {
    let all = classes(
        "class A { public: virtual int f(int = 0) const = 0; }; class B : public A {}; class C : B { int f(int) const override; };
         struct D { virtual ~D() = 0; }; struct E : D {}; class F { virtual void f(int x = 0); int n = 0; void (*g)() = 0; };
         class G { virtual G* next()=0; };",
    );
    let names: Vec<_> = all.0.iter().filter(|it| all.is_abstract(it)).map(|it| it.name.as_str()).collect();
    assert_eq!(names, ["A", "B", "G", "D"]);
}

#[test]
fn the_space_is_found_under_another_name_and_not_mistaken_for_an_item_or_a_list() {
    let others =
        "class Item { virtual void use() = 0; }; class Key : public Item {}; struct Node { Node *next, *prev; };";
    let all = classes(&format!("{others} class Deck {{ Deck *a, *b, *c, *d; }}; class Hold : public game::Deck {{}};"));
    assert_eq!(all.space().unwrap().name, "Deck");
    assert!(classes(others).space().is_none());
    let circle = classes("class Space : Hall {}; class Hall : Space {};");
    assert_eq!(circle.derived_from(circle.space().unwrap()).len(), 1);
}

#[test]
fn one_program_is_chosen_from_among_copies_and_drivers() {
    let main = "#include \"space.hpp\"\nint main() {}";
    let files = [
        ("all.zip/main.cpp", main),
        ("include/Space.hpp", ""),
        ("lab/Queue.cpp", ""),
        ("old/Space.cpp", "old"),
        ("src/Space.cpp", ""),
        ("src/main.cpp", main),
        ("src/test_bag.cpp", "int main() { return 1; }"),
    ];
    let paths: Vec<_> = gather(&files, "").unwrap().files.into_iter().map(|it| it.path).collect();
    assert_eq!(paths, ["src/main.cpp", "src/Space.cpp", "include/Space.hpp"]);

    let two = [("one.cpp", "int main() {}"), ("two.cpp", "int main() { }"), ("spare.cpp", "")];
    assert_eq!(gather(&two, "").unwrap_err(), NoProgram::Several("one.cpp and two.cpp".into()));
    let chosen = gather(&two, "game: two.o # one.o").unwrap().files;
    assert_eq!(
        chosen.iter().map(|it| (&*it.path, it.is_spare)).collect::<Vec<_>>(),
        [("two.cpp", false), ("spare.cpp", true)]
    );
}

#[test]
fn a_java_file_takes_the_name_of_its_public_class() {
    let code = java("static class Board { void draw() {} }");
    assert_eq!((&*code.files[0].path, &*code.methods().next().unwrap().class(&code)), ("Game.java", "a.b.Game$Board"));
}

#[test]
fn a_method_is_in_use_only_if_main_leads_to_it() {
    let code = java("void main() { a(); list.forEach(Game::c); } void a() { b(); } void b() {} void d() { d(); e(); }");
    let used = code.methods_in_use();
    assert_eq!(["a", "b", "c", "d", "e"].map(|name| used.contains(name)), [true, true, true, false, false]);
}

#[test]
fn a_method_that_reads_a_changing_field_is_not_pure() {
    let code = java(
        "static int x, SIZE = 7; static boolean[][] taken = new boolean[8][8];
         void move() { x++; } boolean a(int x) { return x < SIZE; } boolean b() { return x > 0; }
         boolean c() { return b(); } boolean d(int y) { return taken[y][y]; }",
    );
    let pure: Vec<_> = code.methods().filter(|it| code.is_pure(*it)).map(Method::name).collect();
    assert_eq!(pure, ["a"]);
}

#[test]
fn deep_nesting_and_broken_text_are_read_without_a_panic() {
    let deep = format!("int main() {{ return {}1{}; }}", "(".repeat(20_000), ")".repeat(20_000));
    for text in [deep.as_str(), "", "// only a comment", "class {", "class Space : { Space* [; };"] {
        assert!(classes(text).0.len() <= 1);
    }
}
