variable "release" {
  description = "The release to run. The pipeline passes it with -var."
  type        = string
  default     = "v1"
}
