//! The `dump` and `restore` commands: their flags, files and messages.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use boardroom_backplane::Backplane;
use boardroom_backplane::embedded::OpenError;
use boardroom_room::backup;
use tokio::runtime::Builder;
use tokio::sync::mpsc;
use tokio::time::timeout;

use crate::serve::StoreFlags;

/// A server waits for ever; a nightly job must fail instead.
const PATIENCE: Duration = Duration::from_secs(15);

#[derive(clap::Subcommand)]
pub enum Command {
    /// Back up every table, while the site runs
    Dump(Dump),
    /// Load a dump into an empty store
    Restore(Restore),
}

#[derive(clap::Args)]
pub struct Dump {
    /// Where to write; - is standard output
    #[arg(default_value = "-")]
    file: PathBuf,

    #[command(flatten)]
    store: StoreFlags,

    /// Read through a node's admin listener, as a running embedded site needs
    #[arg(long, env = "BOARDROOM_ADMIN_URL", value_name = "http://ADDR", requires = "admin_token")]
    admin_url: Option<String>,

    /// That node's --admin-token
    #[arg(long, env = "BOARDROOM_ADMIN_TOKEN", value_name = "TOKEN", hide_env_values = true)]
    admin_token: Option<String>,
}

#[derive(clap::Args)]
pub struct Restore {
    /// What dump wrote; - is standard input
    file: PathBuf,

    #[command(flatten)]
    store: StoreFlags,
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        boardroom_telemetry::start_logging();
        match self {
            Self::Dump(dump) => eprintln!("tables dumped: {}", dump.run()?),
            Self::Restore(restore) => eprintln!("tables restored: {}", restore.run()?),
        }
        Ok(())
    }
}

impl Dump {
    fn run(&self) -> anyhow::Result<u64> {
        if self.file == Path::new("-") {
            ensure!(!io::stdout().is_terminal(), "a dump is not text; name a file for it");
            return self.write(io::stdout());
        }
        let cannot_write = || format!("cannot write {}", self.file.display());
        // Renaming over a device or a pipe would replace it.
        if self.file.metadata().is_ok_and(|found| !found.is_file()) {
            return self.write(File::create(&self.file).with_context(cannot_write)?);
        }
        // Private, and under another name until it is whole, so a failure spoils no earlier dump.
        let folder = self.file.parent().with_context(cannot_write)?;
        let partial = tempfile::NamedTempFile::new_in(folder).with_context(cannot_write)?;
        let tables = self.write(partial.as_file())?;
        partial.as_file().sync_all().with_context(cannot_write)?;
        partial.persist(&self.file).map_err(io::Error::from).with_context(cannot_write)?;
        Ok(tables)
    }

    fn write(&self, output: impl Write) -> anyhow::Result<u64> {
        let mut output = BufWriter::new(output);
        let tables = match self.admin_url.as_ref().zip(self.admin_token.as_ref()) {
            Some((url, token)) => backup::copy_checked(download(url, token.trim())?, &mut output)?,
            None => self.read_store(&mut output)?,
        };
        output.flush().context("cannot write the dump")?;
        Ok(tables)
    }

    fn read_store(&self, output: &mut impl Write) -> anyhow::Result<u64> {
        // Opening would make a store of a mistyped folder, and then dump nothing.
        let has_files = self.store.data.read_dir().is_ok_and(|mut files| files.next().is_some());
        let data = self.store.data.display();
        ensure!(self.store.redis.is_some() || has_files, "there is no store in {data} (--data)");
        let advice = "to dump a running site, give --admin-url and --admin-token";
        with_store(&self.store, advice, async |backplane| {
            let (sender, mut pieces) = mpsc::channel(1);
            let dumping = tokio::spawn(backup::dump(backplane.logs, sender));
            while let Some(piece) = pieces.recv().await {
                output.write_all(&piece).context("cannot write the dump")?;
            }
            Ok(dumping.await??)
        })
    }
}

impl Restore {
    fn run(&self) -> anyhow::Result<u64> {
        let input: Box<dyn Read> = if self.file == Path::new("-") {
            Box::new(io::stdin())
        } else {
            let file = File::open(&self.file);
            Box::new(file.with_context(|| format!("cannot read {}", self.file.display()))?)
        };
        with_store(&self.store, "stop it first", async |backplane| {
            Ok(backup::restore(&backplane, BufReader::new(input)).await?)
        })
    }
}

fn with_store(
    store: &StoreFlags,
    advice_if_in_use: &str,
    work: impl AsyncFnOnce(Backplane) -> anyhow::Result<u64>,
) -> anyhow::Result<u64> {
    // The connections get a thread of their own, since this one blocks on files and pipes.
    Builder::new_multi_thread().worker_threads(1).enable_all().build()?.block_on(async {
        let opened = timeout(PATIENCE, store.open()).await;
        match opened.map_err(|_| anyhow!("Redis did not answer within {PATIENCE:?}"))? {
            Ok(backplane) => work(backplane).await,
            Err(error) if matches!(error.downcast_ref(), Some(OpenError::InUse(_))) => {
                bail!("{error}; {advice_if_in_use}")
            }
            Err(error) => Err(error),
        }
    })
}

fn download(admin_url: &str, token: &str) -> anyhow::Result<impl Read + use<>> {
    let address = admin_url.trim_start_matches("http://").trim_end_matches('/');
    ensure!(
        !address.contains("://"),
        "--admin-url starts with http://, as the listener has no TLS"
    );
    let request = ureq::get(format!("http://{address}/admin/dump"))
        .header("authorization", format!("Bearer {token}"))
        .config()
        .proxy(None)
        .max_redirects(0)
        .http_status_as_error(false)
        .timeout_connect(Some(PATIENCE))
        .timeout_recv_response(Some(PATIENCE));
    let response = request.build().call().with_context(|| format!("cannot reach {admin_url}"))?;
    let (head, mut body) = response.into_parts();
    if !head.status.is_success() {
        let refusal: serde_json::Value =
            serde_json::from_slice(&body.read_to_vec()?).unwrap_or_default();
        let why = refusal["message"].as_str().unwrap_or("is it an admin listener?");
        bail!("{admin_url} answered {}: {why}", head.status);
    }
    Ok(body.into_reader())
}
