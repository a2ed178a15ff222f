// Generated from tabletop_widgets.session.schema by `python -m tools.protocol`.

export interface Envelope {
  type: string;
  from?: string;
  revision?: number;
}

export interface Download {
  name: string;
  text?: string;
  base64?: string;
}

export interface Reply {
  to?: string | null;
  revision?: number;
  lasting?: boolean;
  notice?: string;
  failed?: boolean;
  accepted?: boolean;
  file?: Download;
  queued?: boolean;
  namesake?: string;
}

export interface Sync {
  type: "sync";
}

export interface Join {
  type: "join";
  name: string;
  is_new?: boolean;
}

export interface Claim {
  type: "claim";
  name?: string | null;
}

export interface Settle {
  type: "settle";
  claim: number;
  person?: number | null;
}

export type Request = Sync | Join | Claim | Settle;
