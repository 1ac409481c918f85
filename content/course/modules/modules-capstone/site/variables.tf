variable "name" {
  description = "Start of the host name. Changing it gives the site a new URL."
  type        = string
}

variable "public" {
  description = "Whether search engines may index the site."
  type        = bool
  default     = false
}
