/** Renders untrusted catalog `text` as a link if it is an HTTP(S) URL, otherwise as plain text. */
export function ExternalLink({ text }: { text: string }) {
  const url = /^https?:\/\/\S+$/i.test(text) && URL.parse(text);
  return url ? (
    <a href={url.href} rel="noreferrer">
      {url.host + url.pathname}
    </a>
  ) : (
    text
  );
}
