# Guard checks, hints, bots and reviews.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: boardroom-engine
  labels:
    app.kubernetes.io/component: engine
spec:
  selector:
    matchLabels:
      app.kubernetes.io/component: engine
  template:
    metadata:
      labels:
        app.kubernetes.io/component: engine
    spec:
      containers:
        - name: boardroom
          args: [serve, --roles=engine, --engine-threads=2]
          # docs/operating.md has the measurements.
          resources:
            requests: { cpu: 500m, memory: 128Mi }
            limits: { memory: 512Mi }
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/component: engine
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/component: engine
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: boardroom-engine
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: engine
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: boardroom-engine
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: boardroom-engine }
  minReplicas: 1
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: AverageValue, averageValue: 700m }
