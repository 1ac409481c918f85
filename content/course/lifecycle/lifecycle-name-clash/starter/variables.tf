variable "release" {
  description = "The release to run. The pipeline passes it with -var."
  type        = string
  default     = "1.4.0"
}
