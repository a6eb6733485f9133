//! The man page and the shell completions, both made from the commands' own help.

use std::io::{self, Write};

use clap_mangen::Man;

/// One page for every command.
pub fn write_man_page(mut root: clap::Command, out: &mut dyn Write) -> io::Result<()> {
    root = root.disable_help_subcommand(true);
    root.build();
    let page = Man::new(root.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    writeln!(out, ".PP\nEach command below has its examples. The exit code is 0 if answered, 1 if a certificate")?;
    writeln!(out, "or claim is false, 2 for bad input or a file not written, and 3 if undecided.")?;
    root.get_subcommands().try_for_each(|command| write_command(command, out))
}

fn write_command(command: &clap::Command, out: &mut dyn Write) -> io::Result<()> {
    if command.has_subcommands() {
        return command.get_subcommands().try_for_each(|inner| write_command(inner, out));
    }
    let (page, mut sections) = (Man::new(command.clone()), Vec::new());
    page.render_synopsis_section(&mut sections)?;
    page.render_description_section(&mut sections)?;
    page.render_options_section(&mut sections)?;
    page.render_extra_section(&mut sections)?;
    let title = command.get_bin_name().unwrap_or(command.get_name()).to_uppercase();
    write!(
        out,
        ".SH \"{title}\"\n{}",
        String::from_utf8_lossy(&sections).replace(".SH EXTRA", ".SH EXAMPLES").replace(".SH ", ".SS ")
    )
}

pub fn write_completions(mut root: clap::Command, shell: clap_complete::Shell, out: &mut dyn Write) -> io::Result<()> {
    // The generator panics if its writer fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut root, "sedaps", &mut script);
    out.write_all(&script)
}
