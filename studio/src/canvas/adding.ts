import { createContext, useContext } from "react";
import type { Connector } from "../document/structure";
import type { Upload } from "./uploads";

export type SourceTab = "File" | "Dataset" | "Table";

/** Without either, a step goes where it most likely belongs. */
export type Place = { below?: string; within?: Connector };

export type Adding = {
  add: (kind: string, place?: Place) => void;
  read: (location: string) => void;
  upload: (files: File[]) => Promise<void>;
  /** Copies a folder's files, and gives whether any replaced an older one. */
  uploadFolder: (files: Upload[]) => Promise<boolean>;
  /** Copies dropped folders and, unless they only bring a correction, offers what is in them. */
  dropFolders: (folders: FileSystemEntry[]) => Promise<void>;
  pick: (tab: SourceTab) => void;
};

export const AddingContext = createContext<Adding | undefined>(undefined);

export const useAdding = () => useContext(AddingContext) as Adding;
