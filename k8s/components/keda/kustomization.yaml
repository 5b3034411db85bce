# Scales engine workers on the depth of their queue. It needs KEDA and a Prometheus.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - scaled-object.yaml

# Two autoscalers would fight over the Deployment.
patches:
  - patch: |-
      $patch: delete
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata:
        name: boardroom-engine
