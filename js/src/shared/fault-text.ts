/** Text made safe for one line of a terminal. It cannot use the core, whose failure it may be reporting. */
export function printable(text: string): string {
  return text.replace(/[\t\n\r\u2028\u2029]+/g, ' ').replace(/[\p{Cc}\p{Bidi_Control}]/gu, '\ufffd');
}

/** The cause of an error, as one printable line. */
export function describeFault(error: unknown): string {
  return printable(error instanceof Error ? error.message : String(error));
}
