//! A scratch folder in which a C++ or Java program is compiled and played. The compiler is confined as the program is.

use std::ffi::OsString;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use walkdir::WalkDir;

use super::child::{Access, Scratch};
use super::terminal::{Start, Terminal};
use super::{ThisComputer, child};
use crate::course::playtest::{BUILT_GAME, Caps, End, File, Process, Workspace};
use crate::formats::code::Language;

/// Each game gets this folder anew, and may write nowhere else.
const PLAY: &str = "play";
/// A program that lives for a second gains nothing from a better compiler or collector.
const JAVA_FLAGS: [&str; 4] = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xshare:auto"];
/// A compiler is not held to the caps of a game.
const COMPILER_CAPS: Caps = Caps { seconds: 120, memory_mib: 2_048, output_kib: 4_096 };

pub(super) struct Folder<'c> {
    computer: &'c ThisComputer,
    language: Language,
    scratch: Rc<Scratch>,
    toolchain: Toolchain,
}

struct Toolchain {
    compiler: PathBuf,
    /// What it, and what it builds, read in order to run.
    libraries: Vec<PathBuf>,
}

impl Toolchain {
    /// A wrapper may have a compiler of its own, which this computer knows nothing of.
    fn find(language: Language, is_wrapped: bool) -> io::Result<Self> {
        let (names, advice): (&[&str], _) = match language {
            Language::Cpp => (&["g++", "c++", "clang++"], "Install `g++`, as with `sudo apt install g++`"),
            Language::Java => (&["javac"], "Install a JDK, as with `sudo apt install default-jdk-headless`"),
        };
        if is_wrapped {
            return Ok(Self { compiler: names[0].into(), libraries: Vec::new() });
        }
        let folders: Vec<PathBuf> = std::env::var_os("PATH").iter().flat_map(std::env::split_paths).collect();
        let mut candidates = names.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
        let lacking = || io::Error::other(format!("no {} compiler was found. {advice}", language.name()));
        let found = std::path::absolute(candidates.find(|path| path.is_file()).ok_or_else(lacking)?)?;
        let real = found.canonicalize()?;
        let home = real.ancestors().nth(2).unwrap_or(Path::new("/usr")).to_owned();
        let parts = ["bin", "lib", "lib64", "libexec", "include", "conf", "release"].map(|part| home.join(part));
        // The sanitizers and Java look at their own process.
        let system = ["/proc", "/usr/include", "/usr/local/include", "/usr/libexec"].map(PathBuf::from);
        let mut libraries: Vec<PathBuf> = parts.into_iter().chain(system).chain([found.clone()]).collect();
        if language == Language::Java {
            // Debian keeps the settings of a JDK in another folder, and links to them.
            let inside = ["conf", "lib"].into_iter().flat_map(|part| WalkDir::new(home.join(part)).max_depth(3));
            libraries.extend(
                inside
                    .flatten()
                    .filter(walkdir::DirEntry::path_is_symlink)
                    .filter_map(|it| it.path().canonicalize().ok()),
            );
        }
        Ok(Self { compiler: if language == Language::Java { real } else { found }, libraries })
    }
}

impl<'c> Folder<'c> {
    pub fn open(computer: &'c ThisComputer, language: Language, files: &[File]) -> io::Result<Self> {
        let toolchain = Toolchain::find(language, !computer.wrap.is_empty())?;
        let scratch = Scratch::with(files)?;
        std::fs::create_dir(scratch.path().join("build"))?;
        Ok(Self { computer, language, scratch: Rc::new(scratch), toolchain })
    }

    fn run(&self, words: Vec<OsString>, writable: PathBuf, caps: Caps) -> io::Result<Terminal<'c>> {
        let readable = self.toolchain.libraries.iter().cloned().chain([self.scratch.path().to_owned()]).collect();
        let access = self.computer.is_confined.then_some(Access { writable, readable });
        let seconds = self.computer.time_for_a_playtest().as_secs().max(caps.seconds);
        Terminal::start(self.computer, Start { words, scratch: Rc::clone(&self.scratch), access, caps, seconds })
    }
}

impl Workspace for Folder<'_> {
    fn compile(&self, arguments: Vec<String>) -> Result<Result<(), String>, End> {
        let flags = JAVA_FLAGS.iter().filter(|_| self.language == Language::Java).map(|flag| format!("-J{flag}"));
        let words =
            [self.toolchain.compiler.clone().into()].into_iter().chain(flags.chain(arguments).map(OsString::from));
        let terminal = self.run(words.collect(), self.scratch.path().into(), COMPILER_CAPS);
        let outcome = terminal.map_err(|error| End::Unsupported(crate::text::cause(&error)))?.finish();
        // The sandbox keeps the linker from doing this.
        let game = self.scratch.path().join(BUILT_GAME);
        if game.symlink_metadata().is_ok_and(|it| it.is_file()) {
            let _ = std::fs::set_permissions(game, std::fs::Permissions::from_mode(0o700));
        }
        outcome
    }

    fn start(&self, arguments: &[String], files: &[File]) -> io::Result<Box<dyn Process + '_>> {
        let folder = self.scratch.path().join(PLAY);
        child::renew(&folder, files)?;
        let program: Vec<OsString> = match self.language {
            Language::Cpp => vec![format!("../{BUILT_GAME}").into()],
            Language::Java => {
                let heap = format!("-Xmx{}m", self.computer.caps.memory_mib / 2);
                let own = ["-Dfile.encoding=UTF-8", "-Djava.awt.headless=true", &heap, "-cp", "../build"];
                let flags = JAVA_FLAGS.into_iter().chain(own).map(OsString::from);
                [self.toolchain.compiler.with_file_name("java").into()].into_iter().chain(flags).collect()
            }
        };
        // A wrapper starts in the scratch folder, so the step into the game's own is made inside it.
        let enter = ["/bin/sh", "-c", &format!("cd {PLAY} && exec \"$@\""), "roomwright"].map(OsString::from);
        let words = enter.into_iter().chain(program).chain(arguments.iter().map(OsString::from)).collect();
        Ok(Box::new(self.run(words, folder, self.computer.caps)?))
    }
}
