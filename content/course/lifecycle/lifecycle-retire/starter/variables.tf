variable "keep_old" {
  description = "Whether this environment still needs the old database."
  type        = bool
}
